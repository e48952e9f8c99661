package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashedKeysTest {
  /** Of "abc", from FIPS 180-2. */
  private static final String ABC =
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

  @TempDir Path folder;

  @Test
  void aKeyAndItsHashAreTheSameKey() throws IOException {
    assertThat(load("{key: abc, role: viewer}").get(0).hash()).isEqualTo("sha256:" + ABC);
    assertThat(
            load("{key: SHA256:" + ABC.toUpperCase(Locale.ROOT) + ", role: admin}").get(0).hash())
        .isEqualTo("sha256:" + ABC);
    assertThatThrownBy(
            () -> load("{key: abc, role: viewer}, {key: sha256:" + ABC + ", role: admin}"))
        .hasMessageContaining("is the same as in");
  }

  @ParameterizedTest
  @CsvSource({
    "ba7816, 64 hex digits",
    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855, an empty key"
  })
  void aHashThatCannotBeMeantIsAFault(String digits, String fault) {
    assertThatThrownBy(() -> load("{key: sha256:" + digits + ", role: admin}"))
        .hasMessageContaining(fault)
        .hasMessageNotContaining(digits);
  }

  private List<ApiKey> load(String keys) throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), "auth: {keys: [" + keys + "]}");
    return ConfigLoader.load(file, Map.of()).authKeys();
  }
}
