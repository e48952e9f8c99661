package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of the image that can be run without building it. */
@Tag("peers")
class DockerfileIT {
  @TempDir Path folder;

  @Test
  void theDefaultCommandLoadsWithAKeyFromTheEnvironment() throws Exception {
    String command =
        Files.readAllLines(Peers.source("deploy/Dockerfile")).stream()
            .filter(line -> line.startsWith("CMD "))
            .findFirst()
            .orElseThrow();
    Container container = new Container(folder);
    new ObjectMapper()
        .readTree(command.substring("CMD ".length()))
        .forEach(argument -> container.addArgument(argument.asText()));
    container.write(
        "/etc/tachline/tachline.yaml",
        Files.readString(Peers.source("deploy/docker/tachline.yaml")));
    container.setVariable("TACHLINE_KEY", "the-key-of-the-admin");

    container.assertLoads();
  }

  @Test
  void onePackageIsUnpackedAndNoneOrTwoAreRefused() throws Exception {
    assertRefused();

    Files.createDirectories(folder.resolve("tachline-1/bin"));
    Files.writeString(folder.resolve("tachline-1/bin/tachline"), "launcher");
    PeerProcess.run(folder, Path.of("tar"), "-czf", "tachline-1.tar.gz", "tachline-1");
    PeerProcess.run(folder, Peers.source("deploy/docker/unpack"), ".", "opt");
    assertThat(folder.resolve("opt/bin/tachline")).hasContent("launcher");

    Files.copy(folder.resolve("tachline-1.tar.gz"), folder.resolve("tachline-2.tar.gz"));
    assertRefused();
  }

  private void assertRefused() throws Exception {
    try (PeerProcess unpack =
        PeerProcess.start(folder, Peers.source("deploy/docker/unpack"), ".", "opt")) {
      assertThat(unpack.awaitExit()).isEqualTo(1);
      assertThat(unpack.said()).contains("./mvnw clean package");
    }
  }
}
