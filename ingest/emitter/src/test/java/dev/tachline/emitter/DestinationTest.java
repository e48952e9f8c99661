package dev.tachline.emitter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DestinationTest extends FileFixture {
  @Test
  void aWrongSettingIsRefusedWhenBuildingAndQuotesNoSecret() {
    URI good = URI.create("http://127.0.0.1:7420");
    Map<Destination, String> faults =
        Map.of(
            Destination.http(URI.create("localhost:7420")), "must look like",
            Destination.http(URI.create("http://me:s3cret@127.0.0.1")), "no user name",
            Destination.http(good, "s3cret\u00e9"), "HTTP header",
            Destination.kafka(""), "bootstrap.servers",
            Destination.kafka(Map.of("bootstrap.servers", "127.0.0.1:1", "linger.ms", "soon")),
                "linger.ms");

    faults.forEach(
        (destination, advice) ->
            assertThatThrownBy(() -> Emitter.to(destination).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(advice)
                .hasMessageNotContaining("s3cret"));
  }

  @Test
  void aFileThatCannotBeWrittenIsRefusedWhenBuilding() {
    Path missing = folder.resolve("no/such.jsonl");

    assertThatThrownBy(() -> Emitter.to(Destination.file(missing)).build())
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("Cannot write events to " + missing);
  }

  @Test
  void aFileMayBeRotatedOrEndInMidLine() throws IOException {
    Files.move(file(), folder.resolve("rotated"));
    Files.writeString(file(), "{\"type\":");

    emitter.request("m").start().finish();
    emitter.close();

    assertThat(Files.readString(file())).startsWith("{\"type\":\n{\"type\":\"start\"");
    assertThat(folder.resolve("rotated")).isEmptyFile();
  }

  @Test
  @SuppressWarnings("unchecked")
  void kafkasClientIsNeededOnlyForKafka() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.contains("kafka-clients")) {
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Class<?> user = loader.loadClass(WithoutKafka.class.getName());
      ((Consumer<Path>) user.getConstructor().newInstance()).accept(file());
    }

    assertThat(onlyRecord().status().key()).isEqualTo("ok");
  }

  public static final class WithoutKafka implements Consumer<Path> {
    @Override
    public void accept(Path file) {
      try (Emitter emitter = Emitter.to(Destination.file(file)).closeTimeout(PATIENCE).build()) {
        emitter.request("m").start().finish();
      }
      assertThatThrownBy(() -> Emitter.to(Destination.kafka("127.0.0.1:1")).build())
          .hasMessageContaining("Add org.apache.kafka:kafka-clients");
    }
  }
}
