package dev.tachline.app.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.alerts.Configured;
import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.summary.Count;
import dev.tachline.core.window.UsagePart;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What new SLOs and prices do to requests and windows that are under way. */
class ReloadedPolicyTest {
  private static final Policy BEFORE = policy("loose", "10s", 1);
  private static final Policy AFTER = policy("tight", "1s", 3);

  private final SimulatedEngine engine =
      new SimulatedEngine(BEFORE, Long.MAX_VALUE, Long.MAX_VALUE);
  private final long beginMicros = engine.nowMicros();

  @Test
  void aRequestIsJudgedAndPricedByWhatHoldsWhenItClosesAlsoAfterAReplay() {
    start("early");
    end("early");
    start("open");
    engine.commit(false);

    engine.reload(AFTER);
    end("open");
    end("early");
    engine.commit(false);
    engine.reload(BEFORE);
    engine.restart();
    engine.run(15);

    assertThat(engine.published.requests)
        .extracting(request -> request.judgement().slo(), request -> request.judgement().verdict())
        .containsExactly(tuple("loose", Verdict.GOOD), tuple("tight", Verdict.BAD));
    JsonNode total = engine.published.summary("none").at("/groups/0");
    assertThat(total.at("/goodput/eligible").asInt()).isEqualTo(2);
    assertThat(total.at("/goodput/good").asInt()).isEqualTo(1);
    assertThat(new BigDecimal(total.at("/cost/amount").asText())).isEqualByComparingTo("4");
    assertThat(billed()).isEqualByComparingTo("4");
  }

  @Test
  void aLostRequestIsTakenBackAtThePriceAndUnderTheSloThatCountedIt() {
    start("slow");
    engine.run(620);
    assertThat(billed()).isEqualByComparingTo("1");

    engine.reload(AFTER);
    end("slow");
    engine.run(3);

    assertThat(billed()).isEqualByComparingTo("3");
    assertThat(engine.published.windowsOf("acme"))
        .filteredOn(part -> part.summary().count(Count.LOST) != 0)
        .extracting(part -> part.key().slo(), part -> part.summary().count(Count.LOST))
        .containsExactly(tuple("loose", 1L), tuple("loose", -1L));
  }

  private BigDecimal billed() {
    return engine.published.usage.stream()
        .map(UsagePart::cost)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private void start(String id) {
    Attribution whose = new Attribution("llama", "acme", null, null, Map.of(), null, null);
    engine.send(new Event.Start(id, beginMicros, whose, 1_000_000L, Map.of()));
  }

  private void end(String id) {
    Outcome ok = Outcome.of(Status.OK, StatedTokens.of(null, 0L));
    engine.send(new Event.End(id, beginMicros + 2_000_000, 0, Attribution.NONE, ok));
  }

  private static Policy policy(String slo, String e2e, int price) {
    return Configured.from(
            """
            slos: [{name: %s, targets: {e2e: %s}}]
            prices: {bill: [ok, lost], rules: [{per_million: {input: %d, output: 0}}]}
            """
                .formatted(slo, e2e, price))
        .policy();
  }
}
