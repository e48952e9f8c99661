package dev.tachline.app.check;

import static java.util.Objects.requireNonNull;

import dev.tachline.app.cli.Brokers;
import dev.tachline.app.serve.Plan;
import dev.tachline.app.topics.Layouts;
import dev.tachline.topics.Role;
import dev.tachline.topics.TopicLayout;
import dev.tachline.topics.TopicProblem;
import dev.tachline.topics.TopicSetup;
import dev.tachline.topics.TopicSetupException;
import dev.tachline.topics.TopicSpec;
import dev.tachline.topics.TopicSurvey;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;

/** The brokers, and the topics of a process's roles. */
final class KafkaCheck {
  /** Kafka makes these when they are first needed, and fails for ever with too few brokers. */
  private static final List<String> OWN_REPLICATION =
      List.of("offsets.topic.replication.factor", "transaction.state.log.replication.factor");

  private KafkaCheck() {}

  static void run(Plan plan, String brokers, Duration timeout, Consumer<Finding> report) {
    Admin admin = Brokers.connect(brokers, plan.configuration().kafka().client(), timeout);
    try {
      TopicLayout layout = Layouts.of(plan.configuration());
      TopicSurvey survey = TopicSurvey.take(admin, layout, fitted -> fitted.of(plan.roles()));
      report.accept(
          Finding.ok(
              "%s answers. Brokers: %d. Topics: %d of %d exist."
                  .formatted(
                      brokers, survey.brokers(), survey.found().size(), survey.wanted().size())));
      for (TopicProblem problem : survey.problems()) {
        report.accept(
            problem.fatal()
                ? Finding.failed(problem.sentence())
                : Finding.warning(problem.sentence()));
      }
      attempt(() -> missing(admin, survey, report), report);
      attempt(
          () -> new AclCheck(admin, report).run(layout, plan.roles(), survey.found().keySet()),
          report);
      if (plan.runs(Role.STREAMS)) {
        attempt(() -> TopicSetup.requireNoFlinkJob(admin, plan.topics()), report);
        attempt(() -> transactions(admin, report), report);
      }
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private static void attempt(Runnable step, Consumer<Finding> report) {
    try {
      step.run();
    } catch (TopicSetupException e) {
      report.accept(Finding.failed(String.valueOf(e.getMessage())));
    }
  }

  private static void missing(Admin admin, TopicSurvey survey, Consumer<Finding> report) {
    if (!survey.missing().isEmpty()) {
      TopicSetup.rehearseCreation(admin, survey);
      String names =
          survey.missing().stream().map(TopicSpec::name).collect(Collectors.joining(", "));
      report.accept(
          Finding.warning(
              "Missing: "
                  + names
                  + ". A start creates them, and so does tachline topics --create."));
    }
  }

  private static void transactions(Admin admin, Consumer<Finding> report) {
    Collection<Node> nodes = TopicSetup.await(admin.describeCluster().nodes(), "list the brokers");
    var broker = new ConfigResource(ConfigResource.Type.BROKER, nodes.iterator().next().idString());
    Config settings;
    try {
      settings =
          TopicSetup.await(
              requireNonNull(admin.describeConfigs(List.of(broker)).values().get(broker)),
              "read a broker's settings");
    } catch (TopicSetupException e) {
      // No role needs this permission, and hosted clusters often withhold it.
      return;
    }
    for (String name : OWN_REPLICATION) {
      ConfigEntry entry = settings.get(name);
      if (entry != null
          && entry.value() != null
          && Integer.parseInt(entry.value()) > nodes.size()) {
        report.accept(
            Finding.warning(
                "The brokers have %s=%s, and only %d are up. On a new cluster the topology cannot start so. Lower it, or start more brokers."
                    .formatted(name, entry.value(), nodes.size())));
      }
    }
  }
}
