package dev.tachline.app.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tachline.app.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFolderTest {
  @TempDir Path folder;

  @Test
  void aNewFolderIsPrivateCarriesItsFormatAndOpensAgain() throws IOException {
    Path data = folder.resolve("a/b");
    try (DataFolder first = DataFolder.open(data)) {
      Files.createDirectory(first.broker());
    }
    DataFolder.open(data).close();

    assertThat(data.resolve("tachline.format")).hasContent("1");
    assertThat(Files.getPosixFilePermissions(data)).allMatch(bit -> bit.name().startsWith("OWNER"));
  }

  @Test
  void otherFilesMayStay() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");

    DataFolder.open(folder).close();

    assertThat(notes).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({
    "kafka, mine, it is not Tachline's",
    "streams, mine, it is not Tachline's",
    "tachline.format, 2, is in format 2",
    "tachline.format, one, damaged"
  })
  void aFolderThatIsNotOursToUseIsLeftUntouched(String name, String content, String reason)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);

    assertRefused(folder, reason);
    assertThat(folder.toFile().list()).containsExactly(name);
    assertThat(file).hasContent(content);
  }

  @Test
  void aFileIsNoFolder() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertRefused(file, "is not a folder");
    assertRefused(file.resolve("below"), "cannot be used");
  }

  private static void assertRefused(Path path, String reason) {
    assertThatExceptionOfType(CommandFailure.class)
        .isThrownBy(() -> DataFolder.open(path))
        .withMessageContaining(reason)
        .returns(1, CommandFailure::exitCode);
  }
}
