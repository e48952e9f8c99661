package dev.tachline.schemas.wire;

import dev.tachline.core.event.Event;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.SchemaRegistry;

/** Writes events as Kafka values, for a sender that has no business with other subjects. */
public final class EventSerializer {
  private final int schemaId;

  private EventSerializer(int schemaId) {
    this.schemaId = schemaId;
  }

  /** Finds or registers the event's schema, and throws as {@link SchemaRegistry#register} does. */
  public static EventSerializer connect(SchemaRegistry registry, Topics topics) {
    RecordSchema schema = RecordSchema.EVENT;
    return new EventSerializer(
        registry.register(schema.subject(topics), schema.parse().toString()));
  }

  public byte[] encode(Event event) {
    return AvroOutput.framed(schemaId, EventEncoder::write, event);
  }
}
