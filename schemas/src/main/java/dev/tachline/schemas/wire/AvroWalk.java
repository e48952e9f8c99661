package dev.tachline.schemas.wire;

import java.io.IOException;
import org.apache.avro.Schema;

/** Walks a datum of any schema, with bounds on depth and work that hold whatever the schema is. */
final class AvroWalk {
  private static final int MAX_DEPTH = 64;

  private final AvroInput in;

  /** Nulls and empty records take no bytes, so the input's size alone does not bound the work. */
  private long stepsLeft;

  AvroWalk(AvroInput in) {
    this.in = in;
    this.stepsLeft = 10_000 + 8L * in.remaining();
  }

  /** Throws unless the bytes hold exactly one datum of the schema. */
  static void check(Schema schema, byte[] bytes, int offset) throws IOException {
    AvroInput.whole(
        bytes,
        offset,
        in -> {
          new AvroWalk(in).skip(schema, 0);
          return schema;
        });
  }

  /** The schema of the value that comes next, which for a union is the branch that it took. */
  Schema enter(Schema schema, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException("it is nested over " + MAX_DEPTH + " levels deep");
    }
    if (--stepsLeft < 0) {
      throw new IOException("it claims far more values than it has bytes");
    }
    return schema.isUnion() ? schema.getTypes().get(in.choice(schema.getTypes().size())) : schema;
  }

  void skip(Schema declared, int depth) throws IOException {
    Schema schema = enter(declared, depth);
    switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          skip(field.schema(), depth + 1);
        }
      }
      case ARRAY, MAP -> {
        boolean keyed = schema.getType() == Schema.Type.MAP;
        for (int items = in.block(); items > 0; items = in.block()) {
          for (int i = 0; i < items; i++) {
            in.skip(keyed ? in.number() : 0);
            skip(keyed ? schema.getValueType() : schema.getElementType(), depth + 1);
          }
        }
      }
      case ENUM -> in.choice(schema.getEnumSymbols().size());
      case STRING, BYTES -> in.skip(in.number());
      case FIXED -> in.skip(schema.getFixedSize());
      case INT, LONG -> in.number();
      case FLOAT -> in.skip(Float.BYTES);
      case DOUBLE -> in.skip(Double.BYTES);
      case BOOLEAN -> in.skip(1);
      case NULL, UNION -> {}
    }
  }
}
