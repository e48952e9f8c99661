package dev.tachline.app.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.analyze.AssemblerSink;
import dev.tachline.app.analyze.InputOptions;
import dev.tachline.app.analyze.ScratchFile;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.cli.ServerClient;
import dev.tachline.app.cli.ServerOptions;
import dev.tachline.app.logging.Printable;
import dev.tachline.config.Configuration;
import dev.tachline.core.diagnosis.Inquiry;
import dev.tachline.core.diagnosis.Question;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Says why latency changed, from files or from a running server. */
@Command(
    name = "explain",
    description = "Say why latency or errors got worse, from files or from a running Tachline.")
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;
  @Mixin private ConfigOption config;

  @Parameters(
      arity = "0..*",
      paramLabel = "FILE",
      description = "Whatever analyze reads. - is standard input. With none, --url is asked.")
  private List<String> files = List.of();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "When things changed, such as 2026-03-02T10:00:00Z.")
  private @Nullable String at;

  @Option(
      names = "--window",
      paramLabel = "LENGTH",
      description =
          "How far to look each way, such as 10m. Default: 5m, or longer where requests are few.")
  private @Nullable String window;

  @Option(
      names = "--compare",
      paramLabel = "KEY=A,B",
      description =
          "Compare B with A, as in labels.version=v1,v2. One value is compared with the rest.")
  private @Nullable String compare;

  @Option(names = "--model", paramLabel = "NAME", description = "Only this model.")
  private @Nullable String model;

  @Option(names = "--tenant", paramLabel = "NAME", description = "Only what hurt this tenant.")
  private @Nullable String tenant;

  @Option(names = "--json", description = "Print JSON instead of text.")
  private boolean json;

  @Option(names = "--strict", description = "Exit with 1 if anything in the files is rejected.")
  private boolean strict;

  @Override
  public Integer call() throws IOException {
    Question question = question();
    if (files.isEmpty()) {
      Map<String, @Nullable Object> query = new LinkedHashMap<>();
      query.put("at", question.at());
      query.put("window", window);
      query.put("compare", compare);
      query.put("model", model);
      query.put("tenant", tenant);
      return print(server.client().get(ServerClient.target(ExplainRoute.PATH, query)));
    }
    var inquiry = new Inquiry(question);
    InputOptions.Result read = read(inquiry);
    return read.events() == 0
        ? read.exitCode()
        : Math.max(read.exitCode(), print(ExplanationJson.of(inquiry.conclude())));
  }

  private Question question() {
    if (!files.isEmpty() && server.given()) {
      throw new ParameterException(spec.commandLine(), "Give either files or --url.");
    }
    if (at == null && (compare == null || window != null)) {
      throw new ParameterException(
          spec.commandLine(),
          "Give --at, the time when things changed, or --compare, as in labels.version=v1,v2.");
    }
    try {
      return new Question(
          Questions.time("--at", at),
          Questions.window("--window", window),
          Questions.split(compare),
          model,
          tenant,
          false);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE, Printable.line(String.valueOf(e.getMessage())), e);
    }
  }

  private InputOptions.Result read(Inquiry inquiry) throws IOException {
    Configuration configuration = config.load();
    try (var scratch = new ScratchFile()) {
      var sink =
          new AssemblerSink(
              scratch.assembler(configuration.policy(), inquiry::add, (series, stages) -> {}));
      InputOptions.Result result =
          InputOptions.of(files, strict)
              .read(spec.commandLine().getErr(), configuration.spans(), name -> sink);
      sink.assembler().finish();
      return result;
    }
  }

  /** With nothing to compare, an empty list must not pass for good news. */
  private int print(JsonNode explanation) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(explanation.toPrettyString());
    } else {
      ExplanationText.print(explanation, out);
    }
    out.flush();
    explanation
        .path("notes")
        .forEach(note -> spec.commandLine().getErr().println(Printable.line(note.asText())));
    return explanation.path("compared").isEmpty() ? CommandFailure.FAILED : 0;
  }
}
