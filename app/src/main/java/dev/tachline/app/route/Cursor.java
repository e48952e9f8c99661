package dev.tachline.app.route;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a page ended: any public record, as the text of {@code next_cursor} and {@code cursor}. */
public final class Cursor {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Cursor() {}

  /** Null, for the last page, stays null. */
  public static @Nullable String write(@Nullable Record position) throws IOException {
    return position == null
        ? null
        : Base64.getUrlEncoder().withoutPadding().encodeToString(JSON.writeValueAsBytes(position));
  }

  /** Null for the first page. A caller can make one up, so it must never widen what is read. */
  public static <T extends Record> @Nullable T read(Call call, Class<T> type) {
    String text = call.text("cursor");
    if (text == null) {
      return null;
    }
    try {
      return Objects.requireNonNull(JSON.readValue(Base64.getUrlDecoder().decode(text), type));
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          "cursor is not one that this route gave. Pass next_cursor as it came.", e);
    }
  }
}
