package dev.tachline.app.alerts;

import static dev.tachline.app.alerts.AlertTopic.firing;
import static dev.tachline.app.alerts.AlertTopic.resolved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tachline.app.FreePort;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import dev.tachline.sinks.ErasedTenants;
import dev.tachline.sinks.notify.Notifier;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@SuppressWarnings("try") // A notifier works in the background, for as long as its block lasts.
class DeliveryIT {
  private final AlertTopic topic = new AlertTopic();
  private Hooks hooks;

  @BeforeEach
  void listen() throws IOException {
    hooks = new Hooks();
  }

  @AfterEach
  void close() {
    hooks.close();
    topic.close();
  }

  @Test
  void aRestartRepeatsNothingAndLosesNothing() throws Exception {
    String section = "{webhooks: ['%s']}".formatted(hooks.url("/hook"));
    Alert old = firing("old");
    Alert a = firing("a");
    topic.publish(old, a, resolved(old));
    try (Notifier first = topic.notifier(section)) {
      await(() -> assertThat(hooks.accepted("/hook")).containsExactly("firing a"));
      hooks.statuses.put("/hook", 503);
      topic.publish(resolved(a));
      await(() -> assertThat(hooks.calls("/hook")).hasSizeGreaterThan(2));
    }
    Alert b = firing("b");
    topic.publish(b, resolved(b), firing("c"));
    hooks.statuses.clear();

    try (Notifier second = topic.notifier(section)) {
      await(
          () ->
              assertThat(hooks.accepted("/hook"))
                  .containsExactly("firing a", "resolved a", "firing b", "resolved b", "firing c"));
      assertThat(second.awaitBoard(Duration.ofMinutes(1)).orElseThrow().all())
          .extracting(alert -> alert.subject().node(), Alert::firing)
          .containsExactly(
              tuple("c", true), tuple("b", false), tuple("a", false), tuple("old", false));
    }
    assertThat(hooks.calls("/hook").subList(1, 4))
        .extracting(call -> call.headers().getFirst("webhook-id"))
        .containsOnly(a.id() + "-" + a.startedMicros() + "-resolved");
  }

  @Test
  void deadAndHangingReceiversAndAnUnreadableRecordHoldUpNoOther() throws Exception {
    String dead = "http://127.0.0.1:" + FreePort.take();
    String section =
        """
        {alertmanagers: ['%s'], webhooks: ['%1$s', '%s', {url: '%s', secret: s3, token: t0k},
          {url: '%s', format: slack}, {url: '%s', severities: [ticket]}]}
        """
            .formatted(
                dead,
                hooks.url("/hang"),
                hooks.url("/hook"),
                hooks.url("/slack"),
                hooks.url("/tickets"));
    topic.publish(firing("a"));
    try (Notifier notifier = topic.notifier(section)) {
      await(() -> assertThat(hooks.calls("/hang")).isNotEmpty());
      topic.publish("junk", new byte[] {9, 9});
      topic.publish(firing("b"));
      await(() -> assertThat(hooks.accepted("/hook")).containsExactly("firing a", "firing b"));
      await(() -> assertThat(hooks.calls("/slack")).hasSize(2));
      hooks.close();
    }
    assertThat(hooks.calls("/hook").get(0).headers().getFirst("webhook-signature"))
        .startsWith("v1,");
    assertThat(hooks.calls("/hook").get(0).headers().getFirst("Authorization"))
        .isEqualTo("Bearer t0k");
    assertThat(hooks.calls("/slack").get(0).json().get("text").asText())
        .startsWith("FIRING (page): Requests hang on a.");
    assertThat(hooks.calls("/tickets")).isEmpty();
  }

  @Test
  void aMessageThatIsRefusedIsGivenUpOnAndTheNextIsTried() throws Exception {
    hooks.statuses.put("/hook", 400);
    topic.publish(firing("a"), firing("b"));
    try (Notifier notifier = topic.notifier("{webhooks: ['%s']}".formatted(hooks.url("/hook")))) {
      await(() -> assertThat(hooks.calls("/hook")).hasSize(3));
      hooks.statuses.clear();
      await(() -> assertThat(hooks.accepted("/hook")).containsExactly("firing b"));
    }
  }

  @Test
  void anErasedTenantIsNotDelivered() throws Exception {
    Alert fleet = firing("a");
    Alert own = firing("own");
    String sha256OfAcme = "822b33ad87c148a0a20a5ba7cd5ebcaa68d36a18e7aad165554903f52ca82757";
    try (Notifier notifier = topic.notifier("{webhooks: ['%s']}".formatted(hooks.url("/hook")))) {
      notifier.hide(() -> new ErasedTenants(Map.of(sha256OfAcme, Long.MAX_VALUE), Set.of(4)));
      topic.publish(own.with(new Subject(null, "llama", "own", "acme"), own.facts()), fleet);

      await(() -> assertThat(hooks.accepted("/hook")).containsExactly("firing a"));
      assertThat(hooks.calls("/hook").get(0).body()).contains("globex").doesNotContain("acme");
    }
  }

  private static void await(ThrowingRunnable assertions) {
    Awaitility.await().atMost(Duration.ofMinutes(2)).untilAsserted(assertions);
  }
}
