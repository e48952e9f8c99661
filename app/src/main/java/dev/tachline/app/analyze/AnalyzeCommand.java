package dev.tachline.app.analyze;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.api.ReportJson;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.logging.Printable;
import dev.tachline.config.Configuration;
import dev.tachline.config.SloOption;
import dev.tachline.core.assembly.BoundedAssembler;
import dev.tachline.core.event.Tally;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Summarises files with the pipeline's own code, and no broker. */
@Command(
    name = "analyze",
    description = "Summarise latency, goodput and cost from files. Needs no server.")
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class AnalyzeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private InputOptions input;
  @Mixin private ConfigOption config;

  @Option(names = "--json", description = "Print JSON instead of tables.")
  private boolean json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a report with charts, in which each input file is a run.")
  private @Nullable Path html;

  @Option(
      names = "--fail-under",
      paramLabel = "SHARE",
      description = "Exit with 1 if the goodput of all requests is lower, as in 0.99.")
  private @Nullable String failUnder;

  @Option(
      names = "--group-by",
      paramLabel = "KEYS",
      description =
          "none, or any of model, tenant, use_case, node and labels.NAME. Default: model,tenant.")
  private @Nullable String groupBy;

  @Option(
      names = "--slo",
      paramLabel = "TARGETS",
      description = "One SLO in place of all others, such as ttft=500ms,tpot=50ms.")
  private @Nullable String slo;

  @Override
  public Integer call() throws IOException {
    try (var scratch = new ScratchFile()) {
      return analyze(scratch);
    }
  }

  private int analyze(ScratchFile scratch) throws IOException {
    Configuration configuration = config.load();
    Policy policy = configuration.policy();
    if (slo != null) {
      policy = policy.withSlos(List.of(parse("--slo", slo, SloOption::parse)));
    }
    var report =
        new Report(
            groupBy == null ? GroupBy.DEFAULT : parse("--group-by", groupBy, GroupBy::parse));
    BoundedAssembler assembler = scratch.assembler(policy, report::add, report::merge);
    var sink = new AssemblerSink(assembler);
    GoodputFloor floor =
        failUnder == null ? null : parse("--fail-under", failUnder, GoodputFloor::parse);
    ReportFile page = html == null ? null : ReportFile.at(html, policy, report.groupBy(), scratch);
    InputOptions.Result result =
        input.read(
            spec.commandLine().getErr(),
            configuration.spans(),
            name -> page == null ? sink : page.addRun(name, sink));
    if (result.events() == 0) {
      return result.exitCode();
    }
    assembler.finish();
    long duplicates = assembler.duplicates();
    var tally = new Tally(result.events() - duplicates, duplicates, result.rejected());

    // The tables are drawn from the JSON, so the two cannot disagree.
    ObjectNode summary = ReportJson.of(report, policy.prices().currency());
    summary.set("events", ReportJson.of(tally));
    ArrayNode notes = summary.putArray("notes");
    result.notes().forEach(notes::add);
    if (assembler.unmatchedStages() > 0) {
      String note =
          "Stage timings were left out for requests that no input finishes with a trace_id: "
              + assembler.unmatchedStages()
              + ". Spans that passed the proxy need the proxy's events too.";
      spec.commandLine().getErr().println("Note: " + note);
      notes.add(note);
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(summary.toPrettyString());
    } else {
      new ReportText(out, policy).print(summary);
    }
    out.flush();

    GoodputFloor.Finding finding = floor == null ? null : floor.judge(summary.path("groups"));
    if (finding != null && input.fileCount() > 1 && duplicates > 0) {
      finding = finding.leavingOut(duplicates);
    }
    if (page != null) {
      page.write(summary, finding);
      spec.commandLine().getErr().println("Wrote " + Printable.line(String.valueOf(html)));
    }
    if (finding != null) {
      spec.commandLine().getErr().println(finding.sentence());
    }
    return finding == null || finding.passed() ? result.exitCode() : CommandFailure.FAILED;
  }

  private static <T> T parse(String option, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, option + ": " + e.getMessage(), e);
    }
  }
}
