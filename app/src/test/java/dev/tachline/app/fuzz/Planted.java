package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.json.EventJson;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Parsers with a bug put in on purpose, to show that the harness finds each kind. */
final class Planted {
  static final String NAME = "planted";

  private Planted() {}

  /** Fails on a valid event with a word that no seed holds, which only a guided search finds. */
  static Target rareCrash() {
    return around(
        EventTargets.json(),
        input -> {
          EventJson.parse(input);
          if (new String(input, UTF_8).contains("needle")) {
            throw new IllegalStateException("planted");
          }
        });
  }

  /** Looks into an event without checking that it is long enough. */
  static Target crash() {
    return around(EventTargets.json(), input -> ByteBuffer.wrap(input).getLong(32));
  }

  /** Makes room for as many chunks as an end claims. */
  static Target believedLength() {
    return around(
        EventTargets.json(),
        input -> {
          if (EventJson.parse(input) instanceof Event.End end) {
            assertThat(new long[end.chunks()]).isNotNull();
          }
        });
  }

  /** Looks for a closing brace, and does not stop at the end of the input. */
  static Target hang() {
    return around(
        EventTargets.json(),
        input -> {
          int at = 0;
          while (!Thread.interrupted() && (at == input.length || input[at] != '}')) {
            at = Math.min(at + 1, input.length);
          }
        });
  }

  private static Target around(Target sound, Consumer<byte[]> bug) {
    return new Target(
        sound.seeds(),
        sound.mutator(),
        sound.bytesPerByte(),
        sound.refusals(),
        input -> {
          bug.accept(input);
          return Target.Checks.NONE;
        });
  }
}
