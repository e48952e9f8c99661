package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;

/** Small inputs that unpack to a great deal, or claim to hold it. */
final class Bombs {
  private static final int MEMBER_BYTES = 4 << 20;

  private Bombs() {}

  /** Gzip of {@code unit} over and over, between two texts. */
  static byte[] between(String before, String unit, int mebibytes, String after) {
    byte[] member = Gzip.pack(unit.repeat(MEMBER_BYTES / unit.length()).getBytes(ISO_8859_1));
    return Seeds.joined(
        Gzip.pack(before.getBytes(ISO_8859_1)),
        repeated(member, mebibytes / 4),
        Gzip.pack(after.getBytes(ISO_8859_1)));
  }

  /** A terabyte of spaces in two layers of gzip. */
  static byte[] nested() {
    return repeated(Gzip.pack(between("", " ", 1024, "")), 1024);
  }

  /** Inside one layer of gzip, the header of another whose file name is 60 MiB long. */
  static byte[] endlessHeader() {
    return between("\037\213\010\010\0\0\0\0\0\003", "n", 60, "");
  }

  /** Two events that place a chunk two billion positions into an answer. */
  static String farPositions() {
    return """
        {"type":"tokens","request_id":"far","time":1772445600,"index":2000000000}
        {"type":"end","request_id":"far","time":1772445600,"chunks":2000000000}
        """;
  }

  /** A tokens event that ends after the given fields. */
  static byte[] avroEvent(byte[] schemaId, long... fields) {
    byte[] value = Seeds.joined(schemaId, ByteMutations.zigzag(1));
    for (long field : fields) {
      value = Seeds.joined(value, ByteMutations.zigzag(field));
    }
    return value;
  }

  /** An export of one span, which has seven million empty attributes. */
  static byte[] crowdedSpan() {
    byte[] span =
        Seeds.joined(
            SpanSeeds.engine(1).build().toByteArray(),
            repeated(ProtobufMutations.delimited(9, new byte[0]), 7_000_000));
    return Gzip.pack(export(new byte[0], ProtobufMutations.delimited(2, span)));
  }

  /** An export of spans that are each rejected, under a resource of 60 KB. */
  static byte[] rejectedSpans(int count) {
    var resource = new ByteArrayOutputStream();
    for (int i = 0; i < 120; i++) {
      byte[] label =
          SpanSeeds.text("tachline.labels." + "k".repeat(230) + i, "v".repeat(250)).toByteArray();
      resource.writeBytes(ProtobufMutations.delimited(1, label));
    }
    byte[] span = ProtobufMutations.delimited(2, SpanSeeds.engine(1).build().toByteArray());
    return Gzip.pack(export(resource.toByteArray(), repeated(span, count)));
  }

  static byte[] repeated(byte[] bytes, int times) {
    return new String(bytes, ISO_8859_1).repeat(times).getBytes(ISO_8859_1);
  }

  private static byte[] export(byte[] resource, byte[] spans) {
    return ProtobufMutations.delimited(
        1,
        Seeds.joined(
            ProtobufMutations.delimited(1, resource), ProtobufMutations.delimited(2, spans)));
  }
}
