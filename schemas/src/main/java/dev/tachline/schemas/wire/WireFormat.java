package dev.tachline.schemas.wire;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowPart;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.registry.RegistryUnavailableException;
import dev.tachline.schemas.registry.SchemaRegistry;
import org.jspecify.annotations.Nullable;

/** Every record of one pipeline, to and from Kafka values. Thread-safe. */
public final class WireFormat {
  private final int eventSchemaId;
  private final EventDecoder events;
  private final Codec<RequestRecord> requests;
  private final Codec<LateStages> lateStages;
  private final Codec<WindowPart> windows;
  private final Codec<UsagePart> usage;
  private final Codec<Alert> alerts;
  private final Codec<DeadLetter> deadLetters;
  private final Codec<Progress> progress;

  private WireFormat(SchemaRegistry registry, Topics topics) {
    eventSchemaId =
        registry.register(
            RecordSchema.EVENT.subject(topics), RecordSchema.EVENT.parse().toString());
    events = new EventDecoder(registry, eventSchemaId);
    requests =
        new RecordCodec<>(
            registry, topics, RecordSchema.REQUEST, RequestLayout::write, RequestLayout::read);
    lateStages =
        new RecordCodec<>(
            registry,
            topics,
            RecordSchema.LATE_STAGES,
            LateStagesLayout::write,
            LateStagesLayout::read);
    windows =
        new RecordCodec<>(
            registry, topics, RecordSchema.WINDOW, WindowLayout::write, WindowLayout::read);
    usage =
        new RecordCodec<>(
            registry, topics, RecordSchema.USAGE, UsageLayout::write, UsageLayout::read);
    alerts =
        new RecordCodec<>(
            registry, topics, RecordSchema.ALERT, AlertLayout::write, AlertLayout::read);
    deadLetters =
        new RecordCodec<>(
            registry,
            topics,
            RecordSchema.DEAD_LETTER,
            DeadLetterLayout::write,
            DeadLetterLayout::read);
    progress =
        new RecordCodec<>(
            registry, topics, RecordSchema.PROGRESS, ProgressLayout::write, ProgressLayout::read);
  }

  /**
   * Registers all schemas. From then on the registry is needed only for values of other schemas.
   *
   * @throws RegistryUnavailableException if the registry gives no answer
   * @throws dev.tachline.schemas.registry.SchemaRefusedException if it will not take a schema
   */
  public static WireFormat connect(SchemaRegistry registry, Topics topics)
      throws RegistryUnavailableException {
    return new WireFormat(registry, topics);
  }

  public byte[] encodeEvent(Event event) {
    return AvroOutput.framed(eventSchemaId, EventEncoder::write, event);
  }

  /**
   * Reads Avro of any schema that uses the event's field names, or plain JSON.
   *
   * @param schemaIdHeader the last {@code __value_schema_id} header; with one, the value has no
   *     prefix
   * @throws InvalidEventException if the value is at fault
   * @throws RegistryUnavailableException if its schema cannot be fetched for now
   */
  public Event decodeEvent(byte @Nullable [] value, byte @Nullable [] schemaIdHeader) {
    if (value == null || value.length == 0) {
      throw new InvalidEventException(Fault.MALFORMED, "The record has no value.");
    }
    return events.decode(value, schemaIdHeader);
  }

  /** A timeline too long for one record is cut, and reads back as its beginning. */
  public Codec<RequestRecord> requests() {
    return requests;
  }

  public Codec<LateStages> lateStages() {
    return lateStages;
  }

  public Codec<WindowPart> windows() {
    return windows;
  }

  public Codec<UsagePart> usage() {
    return usage;
  }

  public Codec<Alert> alerts() {
    return alerts;
  }

  public Codec<DeadLetter> deadLetters() {
    return deadLetters;
  }

  public Codec<Progress> progress() {
    return progress;
  }
}
