package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNullElse;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Status;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.Arrays;
import java.util.List;

/**
 * Which pieces a closed request had, without their contents: enough to tell a repeat from news.
 *
 * @param limit positions at or past it are ignored
 * @param edges the first position of each run of chunks, and the one after its last
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Coverage(boolean hasStart, boolean hasEnd, int limit, int[] edges) {

  static Coverage of(RequestRecord record) {
    List<ChunkRun> runs = record.timeline();
    int[] edges = new int[2 * runs.size()];
    for (int i = 0; i < runs.size(); i++) {
      edges[2 * i] = runs.get(i).index();
      edges[2 * i + 1] = runs.get(i).index() + runs.get(i).chunks();
    }
    return new Coverage(
        record.arrivalMicros() != null,
        record.status() != Status.LOST,
        requireNonNullElse(record.chunks(), Integer.MAX_VALUE),
        edges);
  }

  boolean lacksPartOf(Event event) {
    if (event instanceof Event.Tokens tokens) {
      return lacksChunks(tokens.index(), tokens.gapsMicros().length + 1);
    }
    if (event instanceof Event.Request request) {
      long[] gaps = request.gapsMicros();
      return !hasStart
          || !hasEnd
          || (request.ttftMicros() != null && lacksChunks(0, gaps == null ? 1 : gaps.length + 1));
    }
    return event instanceof Event.Start ? !hasStart : !hasEnd;
  }

  private boolean lacksChunks(int index, int chunks) {
    int end = Math.min(limit, index + chunks);
    for (int i = 0; i < edges.length; i += 2) {
      if (edges[i] <= index && end <= edges[i + 1]) {
        return false;
      }
    }
    return index < end;
  }

  void write(StateWriter out) {
    out.number(edges.length);
    for (int edge : edges) {
      out.number(edge);
    }
    out.flag(hasStart);
    out.flag(hasEnd);
    out.number(limit);
  }

  static Coverage read(StateReader in) {
    int[] edges = new int[in.length()];
    Arrays.setAll(edges, i -> in.integer());
    return new Coverage(in.flag(), in.flag(), in.integer(), edges);
  }
}
