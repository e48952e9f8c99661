package dev.tachline.schemas.registry;

import java.util.List;

/**
 * A schema as a registry holds it.
 *
 * @param type AVRO, JSON or PROTOBUF
 * @param references the schemas that it names, each after those that it needs itself
 */
public record SchemaText(String type, String text, List<String> references) {
  public static final String AVRO = "AVRO";

  public SchemaText {
    references = List.copyOf(references);
  }

  public static SchemaText avro(String text) {
    return new SchemaText(AVRO, text, List.of());
  }
}
