package dev.tachline.bench.throughput;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/** Generic Avro records behind the five bytes that name a schema, as Confluent's serde has them. */
final class AvroSerde {
  private static final int PREFIX_BYTES = 5;

  private AvroSerde() {}

  static Serde<GenericRecord> of(Schema schema) {
    GenericDatumReader<GenericRecord> reader = new GenericDatumReader<>(schema);
    GenericDatumWriter<GenericRecord> writer = new GenericDatumWriter<>(schema);
    return Serdes.serdeFrom(
        (topic, record) -> record == null ? null : write(writer, record),
        (topic, bytes) -> bytes == null ? null : read(reader, bytes));
  }

  private static byte[] write(GenericDatumWriter<GenericRecord> writer, GenericRecord record) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try {
      bytes.write(new byte[PREFIX_BYTES]);
      BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
      writer.write(record, encoder);
      encoder.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static GenericRecord read(GenericDatumReader<GenericRecord> reader, byte[] bytes) {
    try {
      return reader.read(
          null,
          DecoderFactory.get()
              .binaryDecoder(bytes, PREFIX_BYTES, bytes.length - PREFIX_BYTES, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
