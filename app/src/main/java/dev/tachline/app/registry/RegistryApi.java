package dev.tachline.app.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.schemas.registry.Compatibility;
import dev.tachline.schemas.registry.LocalSchemaRegistry;
import dev.tachline.schemas.registry.LocalSchemaRegistry.Version;
import dev.tachline.schemas.registry.SchemaText;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What each call of Confluent's REST API answers, as values that serialize to its JSON. */
final class RegistryApi {
  private static final int MAX_SUBJECT_CHARACTERS = 512;

  private final LocalSchemaRegistry registry;

  RegistryApi(LocalSchemaRegistry registry) {
    this.registry = registry;
  }

  Object register(String subject, JsonNode body) {
    registry.register(checked(subject), schemaIn(body));
    return lookUp(subject, body);
  }

  Object lookUp(String subject, JsonNode body) {
    existing(subject);
    return describe(registry.lookUp(subject, schemaIn(body)).orElseThrow(RegistryApi::noSchema));
  }

  Map<String, String> byId(String id) {
    return describe(
        id.matches("[0-9]{1,9}") ? registry.findById(Integer.parseInt(id)) : Optional.empty());
  }

  Object byGuid(String guid) {
    boolean valid = guid.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    return describe(valid ? registry.findByGuid(UUID.fromString(guid)) : Optional.empty());
  }

  /** Every version, of any subject, that holds the schema with this id. */
  List<Version> usesOf(String id) {
    byId(id);
    return registry.subjects().stream()
        .flatMap(subject -> registry.versions(subject).stream())
        .filter(version -> version.id() == Integer.parseInt(id))
        .toList();
  }

  Object versionNumbers(String subject) {
    return existing(subject).stream().map(Version::version).toList();
  }

  Version version(String subject, String number) {
    List<Version> versions = existing(subject);
    if (number.equals("latest") || number.equals("-1")) {
      return versions.get(versions.size() - 1);
    }
    if (!number.matches("[1-9][0-9]{0,8}")) {
      throw new RegistryError(
          RegistryError.BAD_VERSION, "A version is a positive number, or latest.");
    }
    if (Integer.parseInt(number) > versions.size()) {
      throw new RegistryError(RegistryError.NO_VERSION, "Version " + number + " not found.");
    }
    return versions.get(Integer.parseInt(number) - 1);
  }

  /** Against one version, or for null against those that registering would check. */
  Object compatibility(String subject, @Nullable String number, JsonNode body) {
    List<Version> earlier = registry.versions(subject);
    if (number != null && !(number.equals("latest") && earlier.isEmpty())) {
      earlier = List.of(version(subject, number));
    }
    List<String> conflicts = registry.conflicts(subject, schemaIn(body), earlier);
    return Map.of("is_compatible", conflicts.isEmpty(), "messages", conflicts);
  }

  Object level(@Nullable String subject) {
    return Map.of("compatibilityLevel", registry.compatibility(subject));
  }

  Object setLevel(@Nullable String subject, JsonNode body) {
    for (Compatibility level : Compatibility.values()) {
      if (level.name().equalsIgnoreCase(body.path("compatibility").asText())) {
        registry.setCompatibility(subject == null ? null : checked(subject), level);
        return Map.of("compatibility", level);
      }
    }
    throw new RegistryError(
        RegistryError.BAD_LEVEL,
        "compatibility must be one of " + Arrays.toString(Compatibility.values()) + ".");
  }

  static Object describe(Version version) {
    return Map.of(
        "subject",
        version.subject(),
        "version",
        version.version(),
        "id",
        version.id(),
        "guid",
        version.guid(),
        "schemaType",
        SchemaText.AVRO,
        "schema",
        version.schema());
  }

  private static Map<String, String> describe(Optional<SchemaText> found) {
    SchemaText schema = found.orElseThrow(RegistryApi::noSchema);
    return Map.of("schemaType", schema.type(), "schema", schema.text());
  }

  private List<Version> existing(String subject) {
    List<Version> versions = registry.versions(subject);
    if (versions.isEmpty()) {
      throw new RegistryError(RegistryError.NO_SUBJECT, "Subject '" + subject + "' not found.");
    }
    return versions;
  }

  private static String checked(String subject) {
    if (subject.length() > MAX_SUBJECT_CHARACTERS
        || subject.chars().anyMatch(Character::isISOControl)) {
      throw new RegistryError(
          RegistryError.BAD_SUBJECT,
          "A subject has up to 512 characters, and no control characters.");
    }
    return subject;
  }

  private static String schemaIn(JsonNode body) {
    if (!body.path("schema").isTextual()) {
      throw new RegistryError(RegistryError.BAD_SCHEMA, "The body needs \"schema\", as a string.");
    }
    if (!body.path("schemaType").asText(SchemaText.AVRO).equals(SchemaText.AVRO)
        || !body.path("references").isEmpty()) {
      throw new RegistryError(
          RegistryError.BAD_SCHEMA,
          "The embedded registry holds only Avro schemas without references.");
    }
    return body.path("schema").asText();
  }

  private static RegistryError noSchema() {
    return new RegistryError(RegistryError.NO_SCHEMA, "Schema not found.");
  }
}
