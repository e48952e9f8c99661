package dev.tachline.schemas.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalSchemaRegistryTest {
  private static final String FIRST = record("");
  private static final String GROWN = record("{\"name\":\"a\",\"type\":\"int\",\"default\":0}");
  private static final String BREAKING = record("{\"name\":\"b\",\"type\":\"int\"}");

  @TempDir Path folder;

  @Test
  void aSchemaHasOneIdHoweverItIsLaidOutAndWhereverItIsRegistered() {
    var registry = LocalSchemaRegistry.inMemory();
    int id = registry.register("a", FIRST);

    assertThat(registry.register("a", FIRST.replace(",", " ,\n"))).isEqualTo(id);
    assertThat(registry.register("b", FIRST)).isEqualTo(id);
    assertThat(registry.register("a", GROWN)).isNotEqualTo(id);
    assertThat(registry.register("a", FIRST)).isEqualTo(id);
    assertThat(registry.versions("a")).hasSize(2);
  }

  @Test
  void everythingOutlivesARestart() {
    var before = LocalSchemaRegistry.open(folder.resolve("new"));
    before.register("a", FIRST);
    before.register("a", GROWN);
    before.setCompatibility("a", Compatibility.NONE);

    var after = LocalSchemaRegistry.open(folder.resolve("new"));

    assertThat(after.versions("a")).hasSize(2).isEqualTo(before.versions("a"));
    assertThat(after.findByGuid(before.versions("a").get(1).guid()))
        .isPresent()
        .isEqualTo(after.findById(2));
    assertThat(after.register("a", BREAKING)).isEqualTo(3);
  }

  @Test
  void anIncompatibleOrInvalidSchemaIsRefused() {
    var registry = LocalSchemaRegistry.inMemory();
    registry.register("a", FIRST);

    assertThatThrownBy(() -> registry.register("a", BREAKING))
        .isInstanceOf(SchemaRefusedException.class)
        .hasMessageContaining("READER_FIELD_MISSING_DEFAULT_VALUE");
    assertThatThrownBy(() -> registry.register("a", "\"Nameless\""))
        .isInstanceOf(SchemaRefusedException.class)
        .hasMessageContaining("not valid Avro");
    assertThat(registry.findById(2)).isEmpty();
  }

  @Test
  void anIdThatCouldNotBeSavedIsNeverGivenOut() throws IOException {
    var registry = LocalSchemaRegistry.open(folder);
    Files.createDirectory(folder.resolve("schemas.json.new"));

    assertThatThrownBy(() -> registry.register("a", FIRST))
        .isInstanceOf(RegistryUnavailableException.class);
    assertThat(registry.findById(1)).isEmpty();
  }

  @Test
  void aWriteThatWasCutShortLeavesTheFileBeforeIt() throws IOException {
    LocalSchemaRegistry.open(folder).register("a", FIRST);
    Files.writeString(folder.resolve("schemas.json.new"), "{\"form");

    assertThat(LocalSchemaRegistry.open(folder).register("a", GROWN)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"format\":2} | newer Tachline",
        "{\"form | damaged",
        "'' | Restore it",
        "{\"format\":1,\"registry\":{}} | damaged"
      })
  void aFileThatCannotBeUnderstoodIsNotReplaced(String content, String message) throws IOException {
    Files.writeString(folder.resolve("schemas.json"), content);

    assertThatThrownBy(() -> LocalSchemaRegistry.open(folder)).hasMessageContaining(message);
  }

  private static String record(String field) {
    return "{\"type\":\"record\",\"name\":\"R\",\"fields\":[" + field + "]}";
  }
}
