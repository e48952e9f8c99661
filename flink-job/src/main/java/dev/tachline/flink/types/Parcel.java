package dev.tachline.flink.types;

import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Bytes for the task of one partition. */
@SuppressWarnings("ArrayRecordComponent") // Opaque bytes, which are never compared.
public record Parcel(int partition, byte[] bytes) {
  public static final TypeInformation<Parcel> TYPE =
      new ValueType<>(Parcel.class, new ParcelSerializer());
}
