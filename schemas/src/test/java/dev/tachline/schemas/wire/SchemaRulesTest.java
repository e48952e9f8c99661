package dev.tachline.schemas.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.schemas.registry.Compatibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each folder under {@code released} holds the schemas of one release, and is never edited. */
class SchemaRulesTest {
  private static final Path RELEASES = Path.of("src/test/resources/released");

  @ParameterizedTest
  @EnumSource(RecordSchema.class)
  void everyReleaseAndThisVersionReadEachOthersRecords(RecordSchema kind) throws IOException {
    assertThat(breaches(kind, kind.text())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "\"fields\": [ | \"fields\": [{\"name\":\"x\",\"type\":\"int\"}, | new schema cannot read old",
        "\"name\": \"partition\", \"type\": \"int\" | \"name\": \"partition\", \"type\": \"long\" | old schema cannot read new",
        "\"name\": \"expired\" | \"name\": \"deleted\" | Progress.expired is gone"
      })
  void aPlantedChangeIsCaught(String before, String after, String complaint) throws IOException {
    assertThat(breaches(RecordSchema.PROGRESS, RecordSchema.PROGRESS.text().replace(before, after)))
        .anyMatch(breach -> breach.contains(complaint));
  }

  @Test
  void aNewFieldWithADefaultIsAllowed() throws IOException {
    String grown =
        RecordSchema.PROGRESS
            .text()
            .replace(
                "\"fields\": [", "\"fields\": [{\"name\":\"x\",\"type\":\"int\",\"default\":0},");

    assertThat(breaches(RecordSchema.PROGRESS, grown)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(RecordSchema.class)
  void everyFieldIsDocumentedAndEveryEnumCanGrow(RecordSchema kind) {
    assertThat(fields(kind.parse()))
        .isNotEmpty()
        .allSatisfy(
            (name, field) -> {
              assertThat(field.doc()).as(name).isNotBlank();
              assertThat(parts(field.schema()).filter(part -> part.getType() == Schema.Type.ENUM))
                  .allMatch(part -> "unknown".equals(part.getEnumDefault()));
            });
  }

  /** Avro lets a field with a default vanish, but its readers would then see only the default. */
  private static List<String> breaches(RecordSchema kind, String text) throws IOException {
    Schema now = new Schema.Parser().parse(text);
    List<Schema> released = new ArrayList<>();
    try (Stream<Path> files = Files.walk(RELEASES)) {
      for (Path file : files.filter(path -> path.endsWith(kind.fileName())).toList()) {
        released.add(new Schema.Parser().parse(file.toFile()));
      }
    }
    assertThat(released).isNotEmpty();
    List<String> breaches = new ArrayList<>(Compatibility.FULL_TRANSITIVE.conflicts(now, released));
    Set<String> kept = fields(now).keySet();
    released.stream()
        .flatMap(old -> fields(old).keySet().stream())
        .filter(name -> !kept.contains(name))
        .forEach(name -> breaches.add(name + " is gone"));
    return breaches;
  }

  private static Map<String, Schema.Field> fields(Schema schema) {
    Map<String, Schema.Field> fields = new TreeMap<>();
    parts(schema)
        .filter(part -> part.getType() == Schema.Type.RECORD)
        .forEach(
            record ->
                record
                    .getFields()
                    .forEach(field -> fields.put(record.getName() + "." + field.name(), field)));
    return fields;
  }

  private static Stream<Schema> parts(Schema schema) {
    Stream<Schema> inner =
        switch (schema.getType()) {
          case RECORD -> schema.getFields().stream().map(Schema.Field::schema);
          case UNION -> schema.getTypes().stream();
          case ARRAY -> Stream.of(schema.getElementType());
          case MAP -> Stream.of(schema.getValueType());
          default -> Stream.empty();
        };
    return Stream.concat(Stream.of(schema), inner.flatMap(SchemaRulesTest::parts));
  }
}
