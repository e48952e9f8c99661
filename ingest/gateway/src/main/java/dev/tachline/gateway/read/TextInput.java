package dev.tachline.gateway.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;

/** Opens an input as text, whatever its compression and encoding. */
public final class TextInput {
  private TextInput() {}

  /** The reader fails where the input is damaged. Closing it closes {@code source}. */
  public static Reader open(InputStream source) throws IOException {
    DecodedInput decoded = DecodedInput.open(source, Long.MAX_VALUE);
    var bytes =
        new BulkInput() {
          @Override
          public int read(byte[] target, int offset, int length) throws IOException {
            int count = decoded.read(target, offset, length);
            String damage = decoded.damage();
            if (count < 0 && damage != null) {
              throw new UnreadableInputException(damage);
            }
            return count;
          }

          @Override
          public void close() throws IOException {
            try (source) {
              decoded.close();
            }
          }
        };
    return new InputStreamReader(bytes, UTF_8);
  }
}
