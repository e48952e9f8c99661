package dev.tachline.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.plan.Services;
import dev.tachline.flink.settings.ShippedConfig;
import dev.tachline.topics.range.Range;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class TachlineJobTest {
  @Test
  void aRangeIsLaidOutWithNoJudge() {
    Plan plan =
        new Plan(
            new Services(ShippedConfig.DEFAULT, "127.0.0.1:0", URI.create("http://127.0.0.1:0")),
            "tachline",
            "trial",
            List.of(0L),
            new Range(List.of(0L), List.of(0L), List.of(9L), 1),
            null,
            "tag",
            Duration.ofMinutes(15));
    StreamExecutionEnvironment env = new StreamExecutionEnvironment();
    FlinkSettings.apply(env, Duration.ofSeconds(2), plan.transactionTimeout());

    TachlineJob.addTo(env, plan);

    assertThat(env.getStreamGraph().getJobGraph().getVertices())
        .extracting(JobVertex::getName)
        .contains("Source: events -> intake", "join", "merge")
        .doesNotContain("judge");
  }
}
