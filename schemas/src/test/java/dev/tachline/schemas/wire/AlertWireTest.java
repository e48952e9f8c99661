package dev.tachline.schemas.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Facts;
import dev.tachline.core.alert.Subject;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AlertWireTest {
  private final Codec<Alert> codec =
      WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT).alerts();

  @ParameterizedTest
  @EnumSource(names = "UNKNOWN", mode = EnumSource.Mode.EXCLUDE)
  void avrosOwnReaderAndOursAgreeWithWhatWasWritten(Alert.Kind kind) throws IOException {
    Facts facts =
        new Facts(
            "Bad.",
            Map.of("factor", 14.4),
            Map.of("spent", new BigDecimal("0.0000001")),
            "USD",
            Map.of("a", 1L, "b", 9L),
            7,
            "errors",
            "Why.");
    Alert alert =
        new Alert(
            "id",
            kind,
            Alert.Severity.TICKET,
            new Subject("chat", "m", "n", "t"),
            5,
            new Alert.Resolution(6, true),
            facts);
    byte[] bytes = codec.encode(alert);

    GenericRecord read =
        new GenericDatumReader<GenericRecord>(RecordSchema.ALERT.parse())
            .read(null, DecoderFactory.get().binaryDecoder(bytes, 5, bytes.length - 5, null));
    assertThat(read.toString().replace("\"", ""))
        .isEqualTo(
            "{id: id, state: resolved, kind: "
                + kind.key()
                + ", severity: ticket, rule: chat, model: m, node: n, tenant: t, started_at: 5, resolved_at: 6, expired: true, summary: Bad., numbers: {factor: 14.4}, amounts: {spent: 0.0000001}, currency: USD, tenants: [{tenant: b, requests: 9}, {tenant: a, requests: 1}], tenants_hit: 7, cause: errors, evidence: Why.}");
    assertThat(codec.decode(bytes)).isEqualTo(alert);
  }
}
