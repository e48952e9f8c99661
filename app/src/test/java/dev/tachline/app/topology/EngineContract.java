package dev.tachline.app.topology;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tests that Kafka Streams and Flink both pass, each in a subclass of its own. */
@Execution(ExecutionMode.CONCURRENT)
public abstract class EngineContract {
  /** The prices that the oracle assumes. */
  private static final String PRICES =
      """
      prices:
        rules:
          - match: {model: model-0}
            per_million: {input: 1.40, cached_input: 0.26, output: 4.40}
      """;

  @TempDir protected Path dir;

  /** An engine with this configuration, not yet started. Its topics exist. */
  protected abstract TestEngine engine(String yaml);

  /** One-second windows, and these timeouts in seconds. */
  public static String timeouts(int lost, int incomplete) {
    return "window: 1s\ntimeouts: {lost: %ds, incomplete: %ds}\n".formatted(lost, incomplete);
  }

  /** Those, with the oracle's prices. */
  public static String quick(int lost, int incomplete) {
    return PRICES + timeouts(lost, incomplete);
  }
}
