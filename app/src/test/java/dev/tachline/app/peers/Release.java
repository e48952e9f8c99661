package dev.tachline.app.peers;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The objects that the Helm chart renders for a release named tachline. */
record Release(Path folder, List<JsonNode> objects) {
  static final Path CHART = Peers.source("deploy/helm/tachline/Chart.yaml").getParent();

  static Release of(Path folder, String... values) throws IOException, InterruptedException {
    String yaml = PeerProcess.run(folder, Peers.program("helm"), helm("template tachline", values));
    List<JsonNode> documents =
        new YAMLMapper().readerFor(JsonNode.class).<JsonNode>readValues(yaml).readAll();
    return new Release(folder, documents.stream().filter(JsonNode::isObject).toList());
  }

  /** Helm's arguments. Each of the values is an option, or the name of one of the examples. */
  static String[] helm(String command, String... values) {
    List<String> args = new ArrayList<>(List.of(command.split(" ")));
    args.add(CHART.toString());
    Stream.of(values)
        .map(
            each ->
                each.startsWith("--") ? each : "--values=" + CHART + "/examples/" + each + ".yaml")
        .forEach(args::add);
    return args.toArray(String[]::new);
  }

  List<JsonNode> all(String... kinds) {
    return objects.stream()
        .filter(each -> List.of(kinds).contains(each.path("kind").asText()))
        .toList();
  }

  JsonNode one(String kind, String name) {
    return all(kind).stream()
        .filter(each -> each.at("/metadata/name").asText().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("The release has no " + kind + " " + name));
  }

  List<JsonNode> podTemplates() {
    return all("Deployment", "StatefulSet").stream()
        .map(each -> each.at("/spec/template"))
        .toList();
  }

  /** Every container of Tachline's image, given these Secrets by name and entry. */
  List<Container> containers(Map<String, Map<String, String>> secrets) throws IOException {
    List<Container> containers = new ArrayList<>();
    for (JsonNode pod : Stream.concat(podTemplates().stream(), all("Pod").stream()).toList()) {
      JsonNode spec = pod.path("spec");
      JsonNode first = spec.at(spec.has("initContainers") ? "/initContainers/0" : "/containers/0");
      Container container = new Container(folder);
      setCommand(container, first, secrets);
      for (JsonNode mount : first.path("volumeMounts")) {
        for (JsonNode volume : spec.path("volumes")) {
          if (volume.path("name").equals(mount.path("name"))) {
            for (Map.Entry<String, String> file : files(volume, secrets).entrySet()) {
              container.write(
                  mount.path("mountPath").asText() + "/" + file.getKey(), file.getValue());
            }
          }
        }
      }
      containers.add(container);
    }
    return containers;
  }

  private static void setCommand(
      Container container, JsonNode spec, Map<String, Map<String, String>> secrets) {
    String args = String.join("\n", spec.path("args").valueStream().map(JsonNode::asText).toList());
    for (JsonNode variable : spec.path("env")) {
      JsonNode secret = variable.at("/valueFrom/secretKeyRef");
      String value =
          secret.isObject()
              ? secrets.get(secret.path("name").asText()).get(secret.path("key").asText())
              : variable.path("value").asText("the-pod");
      assertThat(value).as("%s", variable).isNotNull();
      container.setVariable(variable.path("name").asText(), value);
      args = args.replace("$(" + variable.path("name").asText() + ")", value);
    }
    args.lines().forEach(container::addArgument);
  }

  private Map<String, String> files(JsonNode volume, Map<String, Map<String, String>> secrets) {
    if (volume.has("secret")) {
      Map<String, String> entries = secrets.get(volume.at("/secret/secretName").asText());
      JsonNode items = volume.at("/secret/items");
      return items.isEmpty()
          ? entries
          : items
              .valueStream()
              .collect(
                  toMap(
                      item -> item.path("path").asText(),
                      item -> entries.get(item.path("key").asText())));
    }
    if (volume.has("configMap")) {
      JsonNode data = one("ConfigMap", volume.at("/configMap/name").asText()).path("data");
      return data.propertyStream()
          .collect(toMap(Map.Entry::getKey, file -> file.getValue().asText()));
    }
    return Map.of();
  }
}
