package dev.tachline.gateway.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Steps through protobuf with no generated classes, whose objects take up to fifty times the bytes
 * that they are read from. What is not asked for is skipped, and takes no memory.
 */
final class ProtobufWalk {
  private final CodedInputStream in;

  private boolean delimited;
  private long number;

  /** Is called on a field. Whatever it leaves unread of a delimited one is skipped. */
  interface Member {
    void read(int field) throws IOException;
  }

  ProtobufWalk(InputStream in) {
    this.in = CodedInputStream.newInstance(in);
  }

  /** Reads the whole input as one message. */
  void message(Member member) throws IOException {
    try {
      delimited = true;
      members(member);
    } catch (InvalidProtocolBufferException e) {
      throw malformed("");
    }
  }

  /** Reads the current field as a message. */
  void members(Member member) throws IOException {
    for (int tag = delimited ? in.readTag() : 0; tag != 0; tag = in.readTag()) {
      int kind = WireFormat.getTagWireType(tag);
      delimited = kind == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      number = 0;
      if (delimited) {
        within(in.readRawVarint64(), WireFormat.getTagFieldNumber(tag), member);
      } else if (kind == WireFormat.WIRETYPE_VARINT || kind == WireFormat.WIRETYPE_FIXED64) {
        number = kind == WireFormat.WIRETYPE_VARINT ? in.readRawVarint64() : in.readFixed64();
        member.read(WireFormat.getTagFieldNumber(tag));
      } else if (!in.skipField(tag)) {
        throw malformed("");
      }
    }
  }

  /** The size of the current field, or 0 if it is a number. */
  int size() {
    return delimited ? in.getBytesUntilLimit() : 0;
  }

  /** The current field, or 0 if it is not a number. */
  long number() {
    return number;
  }

  /** The beginning of the current field. */
  byte[] bytes(int maxBytes) throws IOException {
    return in.readRawBytes(Math.min(size(), maxBytes));
  }

  String text(int maxBytes) throws IOException {
    boolean whole = size() <= maxBytes;
    ByteString text = ByteString.copyFrom(bytes(maxBytes));
    if (whole && !text.isValidUtf8()) {
      throw malformed(" A string is not UTF-8.");
    }
    return text.toStringUtf8();
  }

  private void within(long length, int field, Member member) throws IOException {
    try {
      int outerLimit = in.pushLimit(length == (int) length ? (int) length : -1);
      member.read(field);
      in.skipRawBytes(in.getBytesUntilLimit());
      in.popLimit(outerLimit);
    } catch (InvalidProtocolBufferException e) {
      throw malformed(
          " A field claims "
              + Long.toUnsignedString(length)
              + " bytes, and what follows does not fit that.");
    }
  }

  private static InvalidEventException malformed(String detail) {
    return new InvalidEventException(
        Fault.MALFORMED,
        "The body is not a protobuf ExportTraceServiceRequest, or is cut off."
            + detail
            + " JSON needs Content-Type: application/json.");
  }
}
