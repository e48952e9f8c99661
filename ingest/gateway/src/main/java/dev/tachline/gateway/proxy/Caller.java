package dev.tachline.gateway.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.emitter.Arrival;
import io.vertx.core.MultiMap;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out whose request it is. */
final class Caller {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Caller() {}

  static Arrival describe(
      Arrival arrival, Naming naming, MultiMap headers, @Nullable String query) {
    Optional<KeyMap.Owner> owner = naming.keys().ownerOf(headers, query);
    // With a map, even a stranger's header is ignored: it could run up another tenant's bill.
    Optional<String> tenant =
        naming.keys().isEmpty()
            ? header(headers, naming.tenantHeader())
            : owner.map(KeyMap.Owner::tenant);
    Optional<String> useCase =
        owner.map(KeyMap.Owner::useCase).or(() -> header(headers, naming.useCaseHeader()));
    naming
        .labelHeaders()
        .forEach((label, name) -> header(headers, name).ifPresent(v -> arrival.label(label, v)));
    return arrival
        .tenant(tenant.orElse(naming.tenant()))
        .useCase(useCase.orElse(naming.useCase()))
        .parentId(header(headers, naming.idHeader()).orElse(null));
  }

  /** A database may refuse a control character, and a terminal may obey one. */
  static @Nullable String printable(@Nullable String text) {
    return text == null || text.isBlank() ? null : CONTROL.matcher(text).replaceAll("?");
  }

  private static Optional<String> header(MultiMap headers, String name) {
    return Optional.ofNullable(headers.get(name)).map(value -> printable(decoded(value).strip()));
  }

  /** Headers come as Latin-1, though most clients that go beyond ASCII send UTF-8. */
  private static String decoded(String value) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(value.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      return value;
    }
  }
}
