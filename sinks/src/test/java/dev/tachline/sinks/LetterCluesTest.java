package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.schemas.Topics;
import dev.tachline.schemas.json.EventJson;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.wire.WireFormat;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LetterCluesTest {
  private static final WireFormat WIRE =
      WireFormat.connect(LocalSchemaRegistry.inMemory(), Topics.DEFAULT);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"type":"start","tenant" : "acme","model":"m"}        | true
          {"type":"sta rt,"tenant":"\\u0061cme","time":          | true
          {"tenant_id":"acme"}                                  | true
          {"spanId":"1","attributes":{"app.customer":"acme"}}   | true
          {"tenant":"acme2","model":"acme"}                     | false
          {"tenant":"ACME","labels":{"tenant_was":"acme"}}      | false
          {"model":"acme"}                                      | false
          """)
  void jsonIsTheTenantsOnlyWhereItNamesItAsSuch(String sent, boolean own) {
    assertThat(clues(sent.getBytes(UTF_8)).tenants().contains("acme")).isEqualTo(own);
  }

  @Test
  void anAvroEventGivesItsTenantAndNotItsModel() {
    assertThat(clues(avro())).isEqualTo(new LetterClues(Set.of("globex"), "r1"));
  }

  @Test
  void avroThatIsCutShortGivesEveryTextThatCouldBeAName() {
    byte[] whole = avro();
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);

      assertThat(clues(cut).tenants().contains("globex"))
          .isEqualTo(new String(cut, UTF_8).contains("globex"));
    }
  }

  @Test
  void aLongNameIsFoundInAvroOfAnotherSchema() {
    String name = "n".repeat(100);
    byte[] sent =
        ByteBuffer.allocate(107)
            .put(new byte[] {0, 0, 0, 0, 9, (byte) 0xc8, 1})
            .put(name.getBytes(UTF_8))
            .array();

    assertThat(LetterClues.in(sent, Set.of(100)).tenants()).containsExactly(name);
  }

  @Test
  void aHugeTextIsPassedOver() {
    String sent = "{\"prompt\":\"" + "\\\"a".repeat(150_000) + "\",\"tenant\":\"acme\"}";

    assertThat(clues(sent.getBytes(UTF_8)).tenants()).containsExactly("acme");
  }

  private static byte[] avro() {
    String json =
        "{'type':'request','request_id':'r1','time':1,'gaps_us':[1,2],'model':'acme','tenant':'globex','labels':{'a':'b'}}";
    return WIRE.encodeEvent(EventJson.parse(json.replace('\'', '"').getBytes(UTF_8)));
  }

  private static LetterClues clues(byte[] sent) {
    return LetterClues.in(sent, Set.of(4, 6));
  }
}
