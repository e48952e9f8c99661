package dev.tachline.flink.types;

import dev.tachline.topics.Destination;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/** What the output sink is given. */
public sealed interface Outgoing {
  TypeInformation<Outgoing> TYPE = new ValueType<>(Outgoing.class, new OutgoingSerializer());

  /** A record to publish. */
  @SuppressWarnings("ArrayRecordComponent") // Opaque bytes, which are never compared.
  record Entry(Destination destination, byte @Nullable [] key, byte[] value) implements Outgoing {}

  /** Everything that came of a partition's records before this offset has been given. */
  record Position(int partition, long nextOffset) implements Outgoing {}
}
