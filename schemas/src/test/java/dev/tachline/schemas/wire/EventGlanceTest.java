package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventGlanceTest {
  private static final long TIME = 1_772_445_600_000_000L;

  private final WireFormat wire =
      WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT);
  private final EventGlance glance = new EventGlance(wire);

  @Test
  void findsTheIdOfAnEventInThePipelinesOwnSchema() {
    String longest = "x".repeat(63);

    assertThat(glance.requestId(chunk("r1"))).asString(UTF_8).isEqualTo("r1");
    assertThat(glance.requestId(chunk(longest))).asString(UTF_8).isEqualTo(longest);
  }

  @Test
  void leavesEverythingElseToTheDecoder() {
    byte[] otherSchema = chunk("r1");
    otherSchema[4]++;

    assertThat(
            Stream.of(
                    wire.encodeEvent(new Event.Heartbeat(TIME)),
                    chunk("x".repeat(64)),
                    chunk("r\u00e9"),
                    otherSchema,
                    Arrays.copyOf(chunk("r1"), 8),
                    new byte[0],
                    "{\"request_id\":\"r1\"}".getBytes(UTF_8))
                .map(glance::requestId))
        .containsOnlyNulls();
  }

  private byte[] chunk(String id) {
    return wire.encodeEvent(new Event.Tokens(id, TIME, 0, new long[0], null));
  }
}
