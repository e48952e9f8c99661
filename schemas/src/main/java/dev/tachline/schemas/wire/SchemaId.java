package dev.tachline.schemas.wire;

import dev.tachline.schemas.registry.SchemaRegistry;
import dev.tachline.schemas.registry.SchemaText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How a value names its schema, at its start or in a header: a zero byte and a 4-byte id, or a one
 * and a 16-byte GUID.
 */
record SchemaId(int id, @Nullable UUID guid) {
  static final int ID_BYTES = 5;
  private static final int GUID_BYTES = 17;

  static boolean begins(byte[] bytes) {
    return bytes.length > 0 && (bytes[0] == 0 || bytes[0] == 1);
  }

  static SchemaId read(byte[] bytes) throws IOException {
    if (!begins(bytes) || bytes.length < (bytes[0] == 0 ? ID_BYTES : GUID_BYTES)) {
      throw new IOException("its schema id is neither a 0 and four bytes nor a 1 and sixteen");
    }
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return bytes[0] == 0
        ? new SchemaId(buffer.getInt(1), null)
        : new SchemaId(-1, new UUID(buffer.getLong(1), buffer.getLong(9)));
  }

  int length() {
    return guid == null ? ID_BYTES : GUID_BYTES;
  }

  Optional<SchemaText> find(SchemaRegistry registry) {
    return guid == null ? registry.findById(id) : registry.findByGuid(guid);
  }

  SchemaText fetch(SchemaRegistry registry) throws IOException {
    return find(registry).orElseThrow(() -> new IOException("the registry has no " + this));
  }

  Schema parse(SchemaText schema) throws IOException {
    if (!schema.type().equals(SchemaText.AVRO)) {
      throw new IOException(this + " is " + schema.type() + ", not Avro");
    }
    try {
      Schema.Parser parser = new Schema.Parser().setValidateDefaults(false);
      schema.references().forEach(parser::parse);
      return parser.parse(schema.text());
    } catch (RuntimeException e) {
      // Avro reports some faults, such as an undefined name, with exceptions that are not its own.
      throw new IOException(this + " does not parse: " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return guid == null ? "schema id " + id : "schema GUID " + guid;
  }
}
