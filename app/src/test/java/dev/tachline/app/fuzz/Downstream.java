package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.api.ReportJson;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Limits;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Summary;
import dev.tachline.schemas.json.EventJson;
import java.util.List;

/** What must hold for events that any parser has accepted. */
final class Downstream {
  private static final long LATEST_MICROS = Seeds.NOW_MICROS + Limits.MAX_AHEAD_MICROS;

  private Downstream() {}

  static void check(List<Event> accepted) {
    accepted.forEach(Downstream::survivesBothEncodings);
    List<Event> events =
        accepted.stream()
            .filter(
                event -> !(event instanceof Event.Heartbeat) && event.timeMicros() <= LATEST_MICROS)
            .toList();
    if (events.isEmpty()) {
      return;
    }
    Summary analyzed = analyze(events);
    Summary streamed = stream(events);
    assertThat(streamed.requests()).as("requests in windows").isEqualTo(analyzed.requests());
    for (Count tokens : List.of(Count.INPUT_TOKENS, Count.OUTPUT_TOKENS)) {
      assertThat(streamed.count(tokens))
          .as("%s", tokens)
          .isNotNegative()
          .isEqualTo(analyzed.count(tokens));
    }
  }

  static String text(Event event) {
    return new String(EventJson.write(event), UTF_8);
  }

  private static void survivesBothEncodings(Event event) {
    String json = text(event);
    assertThat(text(EventJson.parse(json.getBytes(UTF_8)))).isEqualTo(json);
    assertThat(text(Engine.WIRE.decodeEvent(Engine.WIRE.encodeEvent(event), null))).isEqualTo(json);
  }

  private static Summary analyze(List<Event> events) {
    var report = new Report(GroupBy.DEFAULT);
    var assembler = new BatchAssembler(Engine.POLICY, report::add, report::merge);
    events.forEach(assembler::accept);
    assembler.finish();
    assertThat(ReportJson.of(report, "USD").findValues("p99"))
        .allMatch(figure -> figure.asDouble() >= 0 && Double.isFinite(figure.asDouble()));
    var total = new Summary();
    report.groups().forEach(group -> total.merge(group.summary()));
    return total;
  }

  private static Summary stream(List<Event> events) {
    var before = new Engine();
    before.beat(1);
    events.forEach(before::accept);
    Engine after = before.restarted();
    // Past the policy's timeouts, and past the close of any window that is held.
    after.beat(16);
    return after.total;
  }
}
