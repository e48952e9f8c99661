package dev.tachline.app.topics;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.topics.TopicProblem;
import dev.tachline.topics.TopicSpec;
import java.io.PrintWriter;

/** The needs for a program, such as one that writes Terraform or Strimzi resources. */
final class NeedsJson {
  private NeedsJson() {}

  static void print(Needs needs, PrintWriter out) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode topics = json.putArray("topics");
    for (TopicSpec topic : needs.topics()) {
      ObjectNode each =
          topics
              .addObject()
              .put("name", topic.name())
              .put("partitions", topic.partitions())
              .put("replication", topic.replication())
              .put("exists", needs.exists(topic));
      topic.settings().forEach(each.putObject("config")::put);
    }
    ArrayNode acls = json.putArray("acls");
    for (Needs.Permission permission : needs.permissions()) {
      ObjectNode each =
          acls.addObject()
              .put("role", permission.role().key())
              .put("principal", permission.principal())
              .put("resource_type", permission.resourceType())
              .put("name", permission.grant().resource().name())
              .put("pattern_type", permission.patternType());
      permission.operations().forEach(each.putArray("operations")::add);
    }
    ArrayNode problems = json.putArray("problems");
    for (TopicProblem problem : needs.problems()) {
      problems.addObject().put("fatal", problem.fatal()).put("message", problem.sentence());
    }
    out.println(json.toPrettyString());
  }
}
