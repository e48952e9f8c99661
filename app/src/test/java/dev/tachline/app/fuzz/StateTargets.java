package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.report.Report;
import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Message;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.state.IncompatibleStateException;
import dev.tachline.core.state.Journaled;
import dev.tachline.schemas.json.EventJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What only Tachline writes. Damage there must stop it with a message, and do no more than that.
 */
final class StateTargets {
  /** A sketch of two bins far apart takes an array over all between them. */
  private static final int PER_BYTE = 10_000;

  private static final List<Class<? extends Exception>> DAMAGED =
      List.of(IncompatibleStateException.class);

  private static final String LONG_ANSWER =
      "{\"type\":\"request\",\"request_id\":\"long\",\"time\":1772445670,\"model\":\"m\",\"ttft_us\":1,\"gaps_us\":["
          + "900,".repeat(1100)
          + "950]}";

  private StateTargets() {}

  static Target sketches() {
    List<byte[]> seeds = new ArrayList<>();
    for (int samples : new int[] {1, 3, 300}) {
      for (int stepMicros : new int[] {1, 7000}) {
        var sketch = new Distribution();
        IntStream.range(0, samples)
            .forEach(i -> sketch.add((double) (stepMicros == 1 ? 1000 + i : i * stepMicros)));
        seeds.add(sketch.encode());
      }
    }
    return new Target(
        seeds,
        ByteMutations::varints,
        PER_BYTE,
        List.of(IllegalArgumentException.class),
        input -> {
          Distribution sketch = Distribution.decode(input);
          return () -> use(sketch);
        });
  }

  /** The first byte picks the join, the merge or the judge. */
  static Target journals() {
    List<Journaled> states = busy().states();
    return new Target(
        IntStream.range(0, states.size())
            .mapToObj(i -> Seeds.joined(new byte[] {(byte) i}, Engine.snapshot(states.get(i))))
            .toList(),
        ByteMutations::varints,
        PER_BYTE,
        DAMAGED,
        input -> {
          Journaled state = new Engine().states().get(kindOf(input, states.size()));
          state.restore(body(input));
          return () -> Engine.snapshot(state);
        });
  }

  /** The first byte picks a report for the judge or any other message. */
  static Target messages() {
    Engine engine = busy();
    List<byte[]> seeds = new ArrayList<>();
    engine.reports.forEach(report -> seeds.add(Seeds.joined(new byte[] {0}, report)));
    engine.messages.add(new Message.Tick(1, Seeds.NOW_MICROS, true).encode());
    engine.messages.add(
        new Delivery(1, 2, Seeds.NOW_MICROS, new byte[] {'{', '}'}, new byte[5]).encode());
    engine.messages.forEach(message -> seeds.add(Seeds.joined(new byte[] {1}, message)));
    return new Target(
        seeds,
        ByteMutations::varints,
        PER_BYTE,
        DAMAGED,
        input -> {
          if (kindOf(input, 2) == 0) {
            return Report.decode(body(input))::encode;
          }
          Message message = Message.decode(body(input));
          return message instanceof Message.Share share
              ? () -> new Engine().partial(share.partial())
              : message::encode;
        });
  }

  private static void use(Distribution sketch) {
    var merged = new Distribution();
    merged.mergeEncoded(sketch.encode());
    merged.merge(sketch);
    assertThat(merged.count()).isNotNegative().isEqualTo(2 * sketch.count());
    if (merged.count() > 0) {
      double[] quantiles = merged.quantilesMicros(0, 0.5, 0.99, 1);
      assertThat(quantiles).isSorted();
      assertThat(quantiles[0]).isNotNegative();
      assertThat(quantiles[3]).isFinite();
      assertThat(merged.meanMicros()).isFinite().isNotNegative();
    }
  }

  /** With requests open and closed, and windows both published and waiting. */
  private static Engine busy() {
    var engine = new Engine();
    engine.beat(1);
    Seeds.events().forEach(engine::accept);
    engine.beat(2);
    for (byte[] line : Seeds.lines("events.jsonl")) {
      String later =
          new String(line, UTF_8)
              .replace("T10:00:0", "T10:01:1")
              .replace("_id\":\"", "_id\":\"later-");
      engine.accept(EventJson.parse(later.getBytes(UTF_8)));
    }
    // Enough gaps for a sketch to count them in an array, and not list them.
    engine.accept(EventJson.parse(LONG_ANSWER.getBytes(UTF_8)));
    return engine;
  }

  private static int kindOf(byte[] input, int kinds) {
    return input.length == 0 ? 0 : Math.floorMod(input[0], kinds);
  }

  private static byte[] body(byte[] input) {
    return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
  }
}
