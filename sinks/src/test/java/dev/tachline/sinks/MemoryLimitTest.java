package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.event.Fault;
import java.sql.SQLException;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class MemoryLimitTest extends StoreFixture {
  @Test
  void runningOutOfMemoryRaisesTheLimit() throws SQLException {
    execute("SET memory_limit = '1MB'");
    Batch batch = new Batch();
    byte[] payload = new byte[DeadLetter.MAX_PAYLOAD_BYTES];
    batch.deadLetters.addAll(
        Collections.nCopies(8, Samples.deadLetter(Fault.TOO_LARGE, "big", payload)));
    assertThatThrownBy(() -> write(batch)).isInstanceOf(StoreException.class);

    write(batch);

    assertThat(select("SELECT current_setting('memory_limit')")).containsExactly("976.5 MiB");
  }
}
