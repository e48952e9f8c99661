package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Changes one field at any depth of a protobuf message, and corrects the lengths around it. */
final class ProtobufMutations {
  private ProtobufMutations() {}

  private record Field(int tag, int from, int to) {}

  static byte[] any(byte[] message, byte[] other, Random random) {
    List<Field> fields = fieldsOf(message);
    if (fields.isEmpty()) {
      List<String> texts = random.nextBoolean() ? Extremes.NUMBERS : Extremes.TEXTS;
      return Extremes.any(texts, random).getBytes(UTF_8);
    }
    Field field = Extremes.any(fields, random);
    byte[] whole = Arrays.copyOfRange(message, field.from(), field.to());
    byte[] tag = ByteMutations.varint(field.tag());
    byte[] changed =
        switch (random.nextInt(20)) {
          case 0 -> new byte[0];
          case 1 -> repeated(whole, random);
          case 2 -> repeated(Seeds.joined(tag, new byte[1]), random);
          default -> Seeds.joined(tag, value(field.tag(), whole, other, random));
        };
    return ByteMutations.replace(message, field.from(), field.to(), changed);
  }

  /** A field that holds bytes, text or a message. */
  static byte[] delimited(int number, byte[] content) {
    return Seeds.joined(
        ByteMutations.varint(number << 3 | 2), ByteMutations.varint(content.length), content);
  }

  private static byte[] value(int tag, byte[] field, byte[] other, Random random) {
    long whole = Extremes.any(Extremes.WHOLE, random);
    if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_FIXED64) {
      long bits =
          random.nextBoolean()
              ? whole
              : Double.doubleToLongBits(Extremes.any(Extremes.REAL, random));
      return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(bits).array();
    }
    if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
      return ByteMutations.varint(whole);
    }
    try {
      CodedInputStream in = CodedInputStream.newInstance(field);
      in.readTag();
      byte[] content = any(in.readByteArray(), other, random);
      return Seeds.joined(
          ByteMutations.varint(random.nextInt(30) == 0 ? whole : content.length), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] repeated(byte[] field, Random random) {
    int times = Math.min(2 << random.nextInt(13), 2 + Trial.MAX_INPUT_BYTES / field.length);
    return new String(field, ISO_8859_1).repeat(times).getBytes(ISO_8859_1);
  }

  /** None if the bytes are not a message. */
  private static List<Field> fieldsOf(byte[] message) {
    List<Field> fields = new ArrayList<>();
    CodedInputStream in = CodedInputStream.newInstance(message);
    try {
      while (!in.isAtEnd()) {
        int from = in.getTotalBytesRead();
        int tag = in.readTag();
        in.skipField(tag);
        fields.add(new Field(tag, from, in.getTotalBytesRead()));
      }
      return fields;
    } catch (IOException notAMessage) {
      return List.of();
    }
  }
}
