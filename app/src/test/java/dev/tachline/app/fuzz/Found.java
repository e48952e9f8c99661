package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Event;
import dev.tachline.gateway.otlp.TraceExport;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** All that a reader gave its sink. */
final class Found implements EventSink, TraceExport.Taker {
  static final ReadOptions OPTIONS = ReadOptions.withClock(() -> Seeds.NOW_MICROS);

  final List<Event> events = new ArrayList<>();
  final List<Rejection> rejections = new ArrayList<>();
  private final List<Long> lines = new ArrayList<>();
  private boolean corrupt;

  interface Reading {
    void read(InputStream in, Found found) throws IOException;
  }

  /** A reader of streams as a parser, whose results must not depend on where reads are cut. */
  static Target.Parser by(Reading reading) {
    return input -> {
      var whole = new Found();
      reading.read(new ByteArrayInputStream(input), whole);
      return () -> {
        var trickled = new Found();
        reading.read(Seeds.trickle(input), trickled);
        // The inflater gives up the output of the one call in which it meets corrupt bytes.
        if (!whole.corrupt && !trickled.corrupt) {
          assertThat(trickled.account()).as("read in small pieces").isEqualTo(whole.account());
        }
        assertThat(whole.rejections).allMatch(each -> !each.reason().isBlank() && each.line() > 0);
        Downstream.check(whole.events);
      };
    };
  }

  @Override
  public void event(Event event, long line, Supplier<byte[]> bytes) {
    event(event, line);
  }

  @Override
  public void event(Event event, long line) {
    events.add(event);
    lines.add(line);
  }

  @Override
  public void rejected(Rejection rejection) {
    rejections.add(rejection);
  }

  @Override
  public void note(String text) {
    corrupt |= text.startsWith("The gzip data is damaged.");
  }

  private List<String> account() {
    List<String> all = new ArrayList<>(List.of(lines.toString()));
    events.forEach(event -> all.add(Downstream.text(event)));
    rejections.forEach(each -> all.add(each.line() + " " + each.fault() + " " + each.size()));
    return all;
  }
}
