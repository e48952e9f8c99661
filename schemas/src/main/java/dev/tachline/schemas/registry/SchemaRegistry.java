package dev.tachline.schemas.registry;

import java.util.Optional;
import java.util.UUID;

/**
 * Gives schemas their ids and finds them again. Implementations are thread-safe, and every method
 * throws {@link RegistryUnavailableException} when it cannot get an answer.
 */
public interface SchemaRegistry {
  /**
   * The id of an Avro schema, which is added to the subject if it is not there yet.
   *
   * @throws SchemaRefusedException if the schema is invalid, or incompatible with the subject
   */
  int register(String subject, String schema);

  /** Empty only when the registry says that it has no such schema. */
  Optional<SchemaText> findById(int id);

  /** Empty only when the registry says that it has no such schema. */
  Optional<SchemaText> findByGuid(UUID guid);
}
