package dev.tachline.schemas;

/**
 * Headers on the events topic. A gateway writes input that it rejects to that topic too, as it came
 * and marked with {@link #FAULT}, so that one transaction counts it and makes its dead letter.
 * Values are UTF-8 text, except for {@link #SCHEMA_ID}.
 */
public final class EventHeaders {
  /** The key of a {@code Fault}. */
  public static final String FAULT = "tachline.fault";

  /** Why the input was rejected. */
  public static final String REASON = "tachline.reason";

  /** Where the gateway read it, such as a file and line. */
  public static final String ORIGIN = "tachline.origin";

  /** The input's size in bytes, when the value holds only its beginning. */
  public static final String SIZE = "tachline.size";

  /** Where Confluent's serializers can put the schema id, in place of a prefix on the value. */
  public static final String SCHEMA_ID = "__value_schema_id";

  private EventHeaders() {}
}
