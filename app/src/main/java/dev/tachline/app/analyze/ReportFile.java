package dev.tachline.app.analyze;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.api.ReportJson;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.export.WholeFile;
import dev.tachline.core.assembly.BoundedAssembler;
import dev.tachline.core.event.Event;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Report;
import dev.tachline.core.summary.Summary;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Rejection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file of {@code --html}: gathers a run from each input, and writes the page. */
final class ReportFile {
  private final Path path;
  private final Policy policy;
  private final GroupBy groupBy;
  private final ScratchFile scratch;
  private final List<Input> inputs = new ArrayList<>();

  private ReportFile(Path path, Policy policy, GroupBy groupBy, ScratchFile scratch) {
    this.path = path;
    this.policy = policy;
    this.groupBy = groupBy;
    this.scratch = scratch;
  }

  /** Refuses to replace anything but a page, as when the option's value was forgotten. */
  static ReportFile at(Path path, Policy policy, GroupBy groupBy, ScratchFile scratch) {
    if (path.toString().equals("-") || (Files.isRegularFile(path) && !mayReplace(path))) {
      throw new CommandFailure(
          CommandFailure.BAD_USAGE,
          "--html "
              + path
              + " is not an HTML file. Name the report to write, as in --html report.html.");
    }
    return new ReportFile(path, policy, groupBy, scratch);
  }

  private static boolean mayReplace(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(64), UTF_8).strip();
      return head.isEmpty() || head.startsWith("<") || file.toString().matches("(?is).*\\.html?");
    } catch (IOException e) {
      return false;
    }
  }

  /** A sink for one input, which also passes everything on to {@code all}. */
  EventSink addRun(String name, EventSink all) {
    finishLastRun();
    var input = new Input(name, all);
    inputs.add(input);
    return input;
  }

  /** {@code summary} is that of all inputs together. */
  void write(JsonNode summary, GoodputFloor.@Nullable Finding finding) {
    finishLastRun();
    List<Run> runs = new ArrayList<>();
    for (Input input : inputs) {
      if (!input.whole.groups().isEmpty()) {
        runs.add(input.asRun(runs.size()));
      }
    }
    try {
      String page = new ReportPage(runs, policy).of(summary, finding);
      WholeFile.write(path, out -> out.write(page.getBytes(UTF_8)));
    } catch (IOException e) {
      String why = e instanceof AccessDeniedException ? "no permission." : e.getMessage();
      throw new CommandFailure(CommandFailure.FAILED, "Cannot write " + path + ": " + why, e);
    }
  }

  private void finishLastRun() {
    if (!inputs.isEmpty()) {
      inputs.get(inputs.size() - 1).assembler.finish();
    }
  }

  /** Has an assembler of its own, since two runs of one benchmark may use the same request ids. */
  private final class Input implements EventSink {
    private final String name;
    private final EventSink all;
    private final Report whole = new Report(new GroupBy(List.of()));
    private final Report grouped = new Report(groupBy);
    private final Course course = new Course();
    private final BoundedAssembler assembler =
        scratch.assembler(policy, this::add, this::addStages);

    Input(String name, EventSink all) {
      this.name = name;
      this.all = all;
    }

    @Override
    public void event(Event event, long line, Supplier<byte[]> bytes) throws IOException {
      assembler.accept(event);
      all.event(event, line, bytes);
    }

    @Override
    public void rejected(Rejection rejection) throws IOException {
      all.rejected(rejection);
    }

    private void add(RequestRecord request) {
      whole.add(request);
      grouped.add(request);
      course.add(request);
    }

    private void addStages(Identity series, Summary stages) {
      whole.merge(series, stages);
      grouped.merge(series, stages);
    }

    private Run asRun(int position) {
      String currency = policy.prices().currency();
      boolean ambiguous = inputs.stream().filter(each -> each.brief().equals(brief())).count() > 1;
      return new Run(
          position,
          ambiguous ? name : brief(),
          whole.groups().get(0).summary(),
          ReportJson.of(whole, currency).at("/groups/0"),
          ReportJson.of(grouped, currency).path("groups"),
          course);
    }

    private String brief() {
      return name.substring(name.lastIndexOf('/') + 1);
    }
  }
}
