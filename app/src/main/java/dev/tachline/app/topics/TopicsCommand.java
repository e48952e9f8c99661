package dev.tachline.app.topics;

import static dev.tachline.app.cli.CommandFailure.BAD_USAGE;
import static dev.tachline.app.cli.CommandFailure.FAILED;

import dev.tachline.app.cli.Brokers;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.cli.RoleNames;
import dev.tachline.app.logging.Printable;
import dev.tachline.config.Configuration;
import dev.tachline.topics.TopicGrowth;
import dev.tachline.topics.TopicProblem;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.TopicSurvey;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tachline topics}. */
@Command(
    name = "topics",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Print or create the topics and ACLs that Kafka needs, or add partitions.",
      "With --kafka it also says which exist, and names settings that break a guarantee."
    },
    footer = {
      "%nExample:",
      "  tachline topics --config tachline.yaml --kafka kafka1:9092 --create"
    })
public final class TopicsCommand implements Callable<Integer> {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final int MAX_PARTITIONS = 1024;

  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT,...",
      description = "The brokers. TLS and SASL go under kafka.client in --config.")
  private @Nullable String kafka;

  @Option(
      names = "--create",
      description = "Create the topics that are missing. Others are left as they are.")
  private boolean create;

  @Option(names = "--create-acls", description = "Grant the ACLs. None is removed.")
  private boolean createAcls;

  @Option(
      names = "--grow-to",
      paramLabel = "PARTITIONS",
      description =
          "Add partitions up to this number, for good. The streams role then moves its state.")
  private @Nullable Integer growTo;

  @Option(
      names = "--roles",
      paramLabel = "ROLE,...",
      description = "Only what these need. Default: ${DEFAULT-VALUE}.")
  private String roles = RoleNames.ALL;

  @Option(
      names = "--principal",
      paramLabel = "[ROLE=]User:NAME",
      description =
          "Who a role logs in as, or all of them. Repeatable. Default: User:tachline-ROLE.")
  private List<String> principals = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (default), json, or shell for a script of Kafka's own tools.")
  private String format = "table";

  @Option(names = "--json", description = "The same as --format json.")
  private boolean json;

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public Integer call() {
    BiConsumer<Needs, PrintWriter> printer = printer();
    if (growTo != null && (growTo < 1 || growTo > MAX_PARTITIONS)) {
      throw new CommandFailure(
          BAD_USAGE, "--grow-to (%d) is not from 1 to %d.".formatted(growTo, MAX_PARTITIONS));
    }
    Configuration configuration = config.load();
    Needs needs =
        new Needs(
            Layouts.of(configuration),
            Principals.parse(RoleNames.parseAll(roles), principals),
            null);
    if (kafka != null) {
      needs = visit(Brokers.connect(kafka, configuration.kafka().client(), TIMEOUT), needs);
    } else if (create || createAcls || growTo != null) {
      throw new CommandFailure(BAD_USAGE, "--create, --create-acls and --grow-to need --kafka.");
    }
    printer.accept(needs, command.commandLine().getOut());
    needs
        .problems()
        .forEach(problem -> say((problem.fatal() ? "Error: " : "Warning: ") + problem.sentence()));
    return needs.problems().stream().anyMatch(TopicProblem::fatal) ? FAILED : 0;
  }

  private BiConsumer<Needs, PrintWriter> printer() {
    return switch (json ? "json" : format) {
      case "table" -> NeedsText::print;
      case "json" -> NeedsJson::print;
      case "shell" -> NeedsScript::print;
      default ->
          throw new CommandFailure(
              BAD_USAGE, "--format (" + format + ") is not table, json or shell.");
    };
  }

  private Needs visit(Admin admin, Needs needs) {
    try {
      if (growTo != null) {
        int grown = TopicGrowth.growTo(admin, needs.layout().topics(), growTo).size();
        say(
            "Topics grown to %d partitions: %d. The streams role takes them up by itself."
                .formatted(growTo, grown));
      }
      TopicSurvey survey =
          TopicSurvey.take(admin, needs.layout(), layout -> layout.of(needs.principals().keySet()));
      if (create) {
        int missing = survey.missing().size();
        TopicSetup.createMissing(admin, survey);
        say(
            "Topics created: %d. Already there: %d."
                .formatted(missing, survey.wanted().size() - missing));
      }
      if (createAcls) {
        grant(admin, needs);
      }
      return new Needs(needs.layout(), needs.principals(), survey);
    } catch (TopicSetupException e) {
      throw new CommandFailure(FAILED, String.valueOf(e.getMessage()), e);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private void grant(Admin admin, Needs needs) {
    List<AclBinding> acls =
        needs.permissions().stream()
            .flatMap(each -> each.grant().bindingsFor(each.principal()).stream())
            .distinct()
            .toList();
    try {
      TopicSetup.await(admin.createAcls(acls).all().thenApply(nothing -> acls), "grant the ACLs");
    } catch (TopicSetupException e) {
      if (e.getCause() instanceof SecurityDisabledException) {
        throw new CommandFailure(
            FAILED,
            "These brokers have no authorizer, so they take no ACLs. Leave out --create-acls.",
            e);
      }
      if (e.getCause() instanceof AuthorizationException) {
        throw new CommandFailure(
            FAILED,
            "This principal may not grant ACLs. Log in as one with Alter on the cluster.",
            e);
      }
      throw e;
    }
    say("ACLs granted: " + acls.size() + ".");
  }

  private void say(String line) {
    command.commandLine().getErr().println(Printable.line(line));
  }
}
