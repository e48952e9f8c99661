package dev.tachline.flink.kafka;

import java.lang.reflect.Field;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;

/**
 * The connector's writer opens an admin client to find lingering transactions, and never closes it.
 * Each restart would leave a thread behind, and with it all of the job's classes.
 */
final class LeakedAdmin {
  private static final String WRITER =
      "org.apache.flink.connector.kafka.sink.ExactlyOnceKafkaWriter";

  private LeakedAdmin() {}

  /** The writer must have started, after which it has no more use for the client. */
  static void closeIn(Object writer) {
    try {
      if (field().get(writer) instanceof Admin admin) {
        admin.close(Duration.ZERO);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(
          "The job was built for another version of Flink's Kafka connector.", e);
    }
  }

  static Field field() throws ReflectiveOperationException {
    Field field = Class.forName(WRITER).getDeclaredField("adminClient");
    field.setAccessible(true);
    return field;
  }
}
