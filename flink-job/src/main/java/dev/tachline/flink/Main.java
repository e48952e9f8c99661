package dev.tachline.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.flink.run.JobCommand;
import java.io.PrintWriter;
import org.apache.flink.client.deployment.application.executors.EmbeddedExecutor;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The entry point of the jar, and of {@code flink-job/run}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    StreamExecutionEnvironment given = StreamExecutionEnvironment.getExecutionEnvironment();
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    if (given instanceof LocalStreamEnvironment) {
      System.exit(JobCommand.run(args, null, out, err));
    }
    if (EmbeddedExecutor.NAME.equals(given.getConfiguration().get(DeploymentOptions.TARGET))) {
      // This JVM is the job manager's, as in application mode, and must live on.
      JobCommand.runOrThrow(args, given, out);
      return;
    }
    int exitCode = JobCommand.run(args, given, out, err);
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }
}
