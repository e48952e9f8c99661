package dev.tachline.app.export;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.summary.GroupBy;
import dev.tachline.sinks.Series;
import dev.tachline.sinks.SeriesQuery;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.SummaryQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A series of any length, read in slices of time that are each small enough for the store. */
record SeriesSlices(Store store, SummaryQuery selection, Duration step) {

  /** Oldest first. */
  void forEach(Consumer<Series> reader) {
    Series outline = outline(selection.from(), selection.to());
    if (outline.lines().isEmpty()) {
      return;
    }
    Instant from = selection.from();
    Instant to = selection.to();
    read(
        from != null ? from : floor(requireNonNull(outline.covered().from())),
        to != null ? to : floor(requireNonNull(outline.covered().to())).plus(step),
        reader);
  }

  private void read(Instant from, Instant to, Consumer<Series> reader) {
    Series slice;
    try {
      SummaryQuery part = new SummaryQuery(from, to, selection.groupBy(), selection.filters());
      slice = store.series(new SeriesQuery(part, step));
    } catch (IllegalArgumentException tooLarge) {
      Instant middle = floor(from.plus(Duration.between(from, to).dividedBy(2)));
      middle = middle.isAfter(from) ? middle : middle.plus(step);
      if (!middle.isBefore(to)) {
        throw tooLarge;
      }
      // Without this, a quiet century would be read piece by piece.
      if (!outline(from, to).lines().isEmpty()) {
        read(from, middle, reader);
        read(middle, to, reader);
      }
      return;
    }
    reader.accept(slice);
  }

  /** One line of a few points, which is always small enough. */
  private Series outline(@Nullable Instant from, @Nullable Instant to) {
    return store.series(
        new SeriesQuery(
            new SummaryQuery(from, to, new GroupBy(List.of()), selection.filters()), null));
  }

  private Instant floor(Instant time) {
    long seconds = time.getEpochSecond();
    return Instant.ofEpochSecond(seconds - Math.floorMod(seconds, step.toSeconds()));
  }
}
