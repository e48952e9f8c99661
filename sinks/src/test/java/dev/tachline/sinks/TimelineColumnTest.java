package dev.tachline.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tachline.core.request.ChunkRun;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineColumnTest {
  @Test
  void aTimelineInANewerFormatIsRefused() throws SQLException {
    byte[] stored = TimelineColumn.write(List.of(new ChunkRun(0, 5L, new long[] {7}, null)));
    assertThat(TimelineColumn.read(stored).get(0).gapsMicros()).containsExactly(7);

    stored[0] = 4; // 2, as Avro spells it.

    assertThatThrownBy(() -> TimelineColumn.read(stored)).hasMessageContaining("a newer Tachline");
  }
}
