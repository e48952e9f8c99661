package dev.tachline.sinks.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
  /**
   * The expected value is from {@code openssl dgst -sha256 -hmac 'open sesame' -binary | base64}.
   */
  @ParameterizedTest
  @ValueSource(strings = {"open sesame", "whsec_b3BlbiBzZXNhbWU="})
  void theSignatureCoversTheIdTheTimeAndTheBody(String secret) {
    assertThat(Signature.of(secret, "id-1", 1_700_000_000, "{\"a\":\"é\"}"))
        .isEqualTo("v1,sZ8sxUfpUr5SlkzDTOMflI3u6FkYkWiQ3P8n5QB94h4=");
  }

  @Test
  void aSendersNamesMakeNoMentionLinkOrLineInSlack() {
    Facts facts =
        Facts.of(
            "Requests hang on <!channel>\nRESOLVED & @here.",
            Map.of(),
            Map.of("<http://x.test|y>", 2L));
    Alert alert =
        new Alert(
            "id",
            Alert.Kind.HUNG_REQUESTS,
            Alert.Severity.PAGE,
            Subject.lane("m", null),
            0,
            null,
            facts);

    assertThat(SlackMessage.of(alert).get("text").asText().lines())
        .containsExactly(
            "FIRING (page): Requests hang on &lt;!channel&gt; RESOLVED &amp; @\u200bhere.",
            "Tenants hit: &lt;http://x.test|y&gt; (2)",
            "id, from 1970-01-01T00:00:00Z");
  }
}
