package dev.tachline.core.summary;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.sketch.Binned;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request with its cost and the bins of its gaps, worked out once for all its summaries. */
public final class Contribution {
  final RequestRecord request;
  final @Nullable BigDecimal cost;
  final List<Binned> gaps = new ArrayList<>(1);

  public Contribution(RequestRecord request) {
    this.request = request;
    this.cost = request.cost();
    if (request.status() == Status.OK && !request.flags().clockSkew()) {
      for (ChunkRun run : request.timeline()) {
        if (run.gapsMicros().length > 0) {
          gaps.add(new Binned(run.gapsMicros()));
        }
      }
    }
  }
}
