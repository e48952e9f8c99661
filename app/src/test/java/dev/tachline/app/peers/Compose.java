package dev.tachline.app.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A Compose project, as {@code docker-compose config} resolves it. */
record Compose(Path folder, JsonNode project) {
  static Compose of(Path folder, String... files) throws IOException, InterruptedException {
    // Neither the user's variables nor a .env of theirs may change the result.
    List<String> args = new ArrayList<>(List.of("-i", "HOME=" + folder));
    args.add(Peers.program("docker-compose").toString());
    args.add("--env-file=" + Files.createTempFile(folder, "empty", ".env"));
    Stream.of(files).forEach(file -> args.add("--file=" + Peers.source("deploy/" + file)));
    args.addAll(List.of("config", "--format=json"));
    String json = PeerProcess.run(folder, Path.of("env"), args.toArray(String[]::new));
    return new Compose(folder, new ObjectMapper().readTree(json));
  }

  static Compose demo(Path folder) throws IOException, InterruptedException {
    return of(folder, "compose.yaml", "compose.demo.yaml");
  }

  JsonNode service(String name) {
    return project.required("services").required(name);
  }

  /** One of Tachline's services. Each file that it mounts goes through {@code edit}. */
  Container container(String name, UnaryOperator<String> edit) throws IOException {
    JsonNode service = service(name);
    Container container = new Container(folder);
    service.path("command").forEach(argument -> container.addArgument(argument.asText()));
    for (Map.Entry<String, JsonNode> variable : service.path("environment").properties()) {
      container.setVariable(variable.getKey(), variable.getValue().asText());
    }
    for (JsonNode volume : service.path("volumes")) {
      if (volume.path("type").asText().equals("bind")) {
        try (Stream<Path> files = Files.list(Path.of(volume.path("source").asText()))) {
          for (Path file : files.toList()) {
            String path = volume.path("target").asText() + "/" + file.getFileName();
            container.write(path, edit.apply(Files.readString(file)));
          }
        }
      }
    }
    return container;
  }
}
