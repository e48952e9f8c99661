package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each call of {@code loadIfSettled} stands for one look by a running process. */
class ConfigFileTest {
  @TempDir Path folder;
  private Path path;
  private ConfigFile file;

  @BeforeEach
  void locate() {
    path = folder.resolve("t.yaml");
    file = new ConfigFile(path, Map.of(), ClientCheck.NONE);
  }

  @Test
  void aChangeIsTakenOnceEvenWithTheSameSizeAndTime() throws IOException {
    begin("labels: [a]");
    FileTime written = Files.getLastModifiedTime(path);
    assertThat(settled()).isEmpty();

    Files.setLastModifiedTime(Files.writeString(path, "labels: [b]"), written);

    assertThat(settled().orElseThrow().policy().labels()).containsExactly("b");
    assertThat(settled()).isEmpty();
  }

  @Test
  void aFileThatIsBeingWrittenIsNotReadThoughItsBeginningIsValid() throws IOException {
    begin("window: 5s");
    Files.delete(path);
    assertThat(file.loadIfSettled()).isEmpty();
    for (String sofar : List.of("", "window: 2s\n", "window: 2s\nlabels: [a]\n")) {
      Files.writeString(path, sofar);
      assertThat(file.loadIfSettled()).isEmpty();
    }

    assertThat(file.loadIfSettled().orElseThrow().policy().labels()).containsExactly("a");
  }

  @Test
  void aBadEmptyOrMissingFileIsReportedOnceAndTheOldTextMendsIt() throws IOException {
    begin("labels: [a]");

    Files.writeString(path, "lables: [a]");
    assertThatThrownBy(this::settled).hasMessageContaining("t.yaml:1: lables is not a setting");
    assertThat(settled()).isEmpty();
    Files.writeString(path, "\n");
    assertThatThrownBy(this::settled).hasMessageContaining("the file is empty");
    Files.delete(path);
    assertThatThrownBy(this::settled).hasMessageContaining("no such file");
    assertThat(settled()).isEmpty();

    Files.writeString(path, "labels: [a]");
    assertThat(settled()).isPresent();
  }

  @Test
  void aSecretThatKubernetesSwapsIsFollowed() throws IOException {
    mountVersion("one");
    for (String name : List.of("t.yaml", "key")) {
      Files.createSymbolicLink(folder.resolve(name), Path.of("..data", name));
    }
    assertThat(file.load().authKeys()).extracting(ApiKey::key).containsExactly("one");

    mountVersion("two");

    assertThat(settled().orElseThrow().authKeys()).extracting(ApiKey::key).containsExactly("two");
    assertThat(settled()).isEmpty();
  }

  @Test
  void aFileThatWasMissingIsWaitedForAndItsTextIsNeverExpandedOrShown() throws IOException {
    begin("{}");
    Files.writeString(path, "billing: {issuer: '${file:the name}'}");
    assertThatThrownBy(this::settled)
        .hasMessageContaining("billing.issuer needs the file the name, which cannot be read");

    Files.writeString(folder.resolve("the name"), "${HOME}: [a\r\n");
    assertThat(settled().orElseThrow().billing().issuer()).isEqualTo("${HOME}: [a");

    Files.writeString(path, "window: ${file:the name}");
    assertThatThrownBy(this::settled)
        .hasMessageContaining("window")
        .hasMessageNotContaining("HOME");
  }

  /** As the kubelet does: a new folder, and then one link renamed over another. */
  private void mountVersion(String key) throws IOException {
    Path version = Files.createDirectory(folder.resolve(".." + key));
    Files.writeString(version.resolve("t.yaml"), "auth: {keys: [{role: admin, key: ${file:key}}]}");
    Files.writeString(version.resolve("key"), key + "\n");
    Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), version.getFileName());
    Files.move(link, folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
  }

  private void begin(String yaml) throws IOException {
    Files.writeString(path, yaml);
    file.load();
  }

  private Optional<Configuration> settled() {
    assertThat(file.loadIfSettled()).isEmpty();
    return file.loadIfSettled();
  }
}
