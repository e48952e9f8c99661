package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.prices.ImportPricesCommand;
import dev.tachline.config.ConfigException;
import dev.tachline.config.ConfigLoader;
import dev.tachline.config.ScenarioLoader;
import dev.tachline.config.SloOption;
import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.gateway.publish.RejectionJson;
import dev.tachline.gateway.simulate.Trace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Files and options that a person writes or fetches. */
final class SettingTargets {
  private static final int PER_BYTE = 4000;
  private static final Map<String, String> ENVIRONMENT = Map.of("KEY", "0123456789abcdef0123");

  private SettingTargets() {}

  static Target configuration() {
    Path file = scratchFile();
    return new Target(
        List.of(Seeds.file("policy.yaml"), Seeds.file("configuration.yaml")),
        TextMutations::any,
        PER_BYTE,
        List.of(ConfigException.class),
        input -> {
          Policy policy = ConfigLoader.load(Files.write(file, input), ENVIRONMENT).policy();
          return () -> {
            var assembler =
                new BatchAssembler(
                    policy,
                    record -> Engine.WIRE.requests().decode(Engine.WIRE.requests().encode(record)));
            Seeds.events().stream()
                .filter(event -> !(event instanceof Event.Heartbeat))
                .forEach(assembler::accept);
            assembler.finish();
          };
        });
  }

  static Target scenarios() {
    Path file = scratchFile();
    return new Target(
        Seeds.allIn(Seeds.ROOT.resolve("examples/scenarios")),
        TextMutations::any,
        PER_BYTE,
        List.of(ConfigException.class),
        input -> {
          ScenarioLoader.load(Files.write(file, input), ENVIRONMENT);
          return Target.Checks.NONE;
        });
  }

  /** Whatever the command prints must load as configuration. */
  static Target prices() {
    Path file = scratchFile();
    var command = new CommandLine(new ImportPricesCommand());
    command.setErr(new PrintWriter(Writer.nullWriter())).parseArgs(file.toString());
    return new Target(
        List.of(Seeds.file("prices.json"), Gzip.pack(Seeds.file("prices.json"))),
        Gzip::mutate,
        PER_BYTE,
        List.of(CommandFailure.class),
        input -> {
          Files.write(file, input);
          var yaml = new StringWriter();
          command.setOut(new PrintWriter(yaml)).<ImportPricesCommand>getCommand().call();
          return () -> ConfigLoader.load(Files.writeString(file, yaml.toString()), Map.of());
        });
  }

  static Target traces() {
    byte[] azure =
        "TIMESTAMP,ContextTokens,GeneratedTokens\n2023-11-16 18:17:03.979,48,10\n\"2023-11-16T18:17:04Z\",31,8\n"
            .getBytes(UTF_8);
    String row = "{\"timestamp\":%d,\"input_length\":900,\"output_length\":5,\"hash_ids\":[1,2]}\n";
    return new Target(
        List.of(azure, Gzip.pack(azure), (row.formatted(0) + row.formatted(30)).getBytes(UTF_8)),
        Gzip::mutate,
        PER_BYTE,
        List.of(UncheckedIOException.class),
        input -> {
          Duration length = lengthOf(new ByteArrayInputStream(input));
          return () -> assertThat(lengthOf(Seeds.trickle(input))).isPositive().isEqualTo(length);
        });
  }

  /** The first character picks {@code --slo}, {@code --group-by} or a line of /v1/rejections. */
  static Target options() {
    return new Target(
        Seeds.texts(
            "0ttft=500ms,tpot=1.5s,stage.queue=1h30m",
            "1model,tenant,labels.gpu",
            "2{\"fault\":\"invalid\",\"reason\":\"Bad.\",\"origin\":\"a:1\",\"payload\":\"e30=\",\"size\":2}"),
        TextMutations::any,
        PER_BYTE,
        List.of(IllegalArgumentException.class),
        input -> {
          String text = new String(input, UTF_8);
          if (text.startsWith("0")) {
            SloOption.parse(text.substring(1));
          } else if (text.startsWith("1")) {
            GroupBy.parse(text.substring(1));
          } else {
            return RejectionJson.parse(text.replaceFirst("^2", ""))::write;
          }
          return Target.Checks.NONE;
        });
  }

  private static Duration lengthOf(InputStream in) throws IOException {
    try (var trace = new Trace("trace", in, 1)) {
      return trace.skipToEnd();
    }
  }

  private static Path scratchFile() {
    try {
      return Files.createTempFile(Files.createDirectories(Targets.OUTPUT), "input", null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
