package dev.tachline.core.assembly;

import dev.tachline.core.event.Event;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Entries put aside in {@link Scratch}. Those of one request share a pile and keep their order. */
final class Piles {
  private static final int BITS = 6;
  static final int COUNT = 1 << BITS;
  private static final int BLOCK_BYTES = 60 * 1024;

  private final Scratch scratch;
  private final int shift;
  private final List<Pile> piles = Stream.generate(Pile::new).limit(COUNT).toList();

  private static final class Pile {
    private final List<Long> blocks = new ArrayList<>();
    private ByteArrayOutputStream last = new ByteArrayOutputStream();
  }

  /** Each depth sorts by other bits of the hash, so that one pile can be split again. */
  Piles(Scratch scratch, int depth) {
    this.scratch = scratch;
    this.shift = Long.SIZE - BITS * (depth + 1);
  }

  void add(OpenRequest pieces) {
    add(pieces.id(), false, out -> Pieces.writeAll(out, pieces));
  }

  void add(Event event) {
    if (event instanceof Event.Stages stages) {
      add(event.requestId(), true, out -> out.map(stages.stagesMicros(), out::number));
    } else {
      OpenRequest pieces = new OpenRequest(event.requestId());
      pieces.add(event);
      add(pieces);
    }
  }

  private void add(String requestId, boolean stages, Consumer<StateWriter> body) {
    StateWriter out = new StateWriter();
    out.text(requestId);
    out.flag(stages);
    body.accept(out);
    byte[] entry = out.toBytes();
    Pile pile = piles.get((int) (RequestHash.of(requestId).low() >>> shift) & (COUNT - 1));
    pile.last.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(entry.length).array());
    pile.last.writeBytes(entry);
    if (pile.last.size() >= BLOCK_BYTES) {
      pile.blocks.add(scratch.write(pile.last.toByteArray()));
      pile.last = new ByteArrayOutputStream();
    }
  }

  /** Gives back one pile's entries, in order. */
  void read(int number, Consumer<OpenRequest> pieces, Consumer<Event.Stages> stages) {
    Pile pile = piles.get(number);
    pile.blocks.forEach(handle -> read(scratch.read(handle), pieces, stages));
    read(pile.last.toByteArray(), pieces, stages);
  }

  private static void read(
      byte[] block, Consumer<OpenRequest> pieces, Consumer<Event.Stages> stages) {
    for (ByteBuffer entries = ByteBuffer.wrap(block); entries.hasRemaining(); ) {
      byte[] entry = new byte[entries.getInt()];
      entries.get(entry);
      StateReader in = new StateReader(entry);
      String id = in.text();
      if (in.flag()) {
        stages.accept(new Event.Stages(id, 0, in.map(in::number)));
      } else {
        OpenRequest request = new OpenRequest(id);
        Pieces.readInto(request, in);
        pieces.accept(request);
      }
    }
  }
}
