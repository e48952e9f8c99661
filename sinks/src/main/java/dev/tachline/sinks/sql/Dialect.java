package dev.tachline.sinks.sql;

import java.util.Map;

/** The pieces of SQL that the databases spell differently. */
public enum Dialect {
  DUCKDB(
      Map.of(
          "{text}", "VARCHAR",
          "{money}", "VARCHAR",
          "{decimal}", "DECIMAL(38, 18)",
          // Timelines, sketches and payloads barely compress, and trying stalls every checkpoint.
          "{bytes}", "BLOB USING COMPRESSION uncompressed")),
  POSTGRESQL(
      Map.of(
          // Text sorts by its bytes, as in DuckDB, and indexes survive a change of locale.
          "{text}", "TEXT COLLATE \"C\"",
          "{money}", "NUMERIC",
          "{decimal}", "NUMERIC",
          "{bytes}", "BYTEA"));

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, String> types;

  Dialect(Map<String, String> types) {
    this.types = types;
  }

  /** One member of a JSON object as text, or null. Its name is bound to the one parameter. */
  public String jsonText(String column) {
    return switch (this) {
      // As a JSON pointer, so that no name is taken for a path.
      case DUCKDB ->
          "json_extract_string(%s, '/' || replace(replace(?, '~', '~0'), '/', '~1'))"
              .formatted(column);
      case POSTGRESQL -> "(CAST(%s AS json) ->> ?)".formatted(column);
    };
  }

  /** The condition that a JSON list holds the text bound to the one parameter. */
  public String jsonHas(String column) {
    return switch (this) {
      case DUCKDB -> "list_contains(json_extract_string(%s, '$[*]'), ?)".formatted(column);
      case POSTGRESQL -> "jsonb_exists(CAST(%s AS jsonb), ?)".formatted(column);
    };
  }

  /** Spells out {@code {text}}, {@code {money}}, {@code {decimal}} and {@code {bytes}}. */
  public String withTypes(String sql) {
    for (Map.Entry<String, String> type : types.entrySet()) {
      sql = sql.replace(type.getKey(), type.getValue());
    }
    return sql;
  }
}
