package dev.tachline.app.proxy;

import static dev.tachline.app.proxy.ProxyCommand.badUsage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The file of {@code --key-file}. Its last good key holds while the file is being replaced. */
final class KeyFile {
  private static final int MAX_BYTES = 8192;

  private final Path file;
  private volatile String key;

  KeyFile(Path file) {
    this.file = file;
    key =
        read(file)
            .orElseThrow(
                () ->
                    badUsage(
                        "--key-file "
                            + file
                            + " cannot be read, or is not one line of ASCII with the key. Check its path and permissions."));
  }

  String current() {
    // A pipe can be read only once.
    if (Files.isRegularFile(file)) {
      key = read(file).orElse(key);
    }
    return key;
  }

  private static Optional<String> read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(MAX_BYTES);
      String text = new String(bytes, UTF_8).replace("\uFEFF", "").strip();
      return bytes.length < MAX_BYTES && text.matches("[!-~]+")
          ? Optional.of(text)
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
