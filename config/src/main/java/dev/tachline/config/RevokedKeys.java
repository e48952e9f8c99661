package dev.tachline.config;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * Deleting or emptying a key's own file revokes it. As a fault, that would reject the reload and
 * leave the key in force. The key keeps its place under a token that nobody knows, since a server
 * with no keys is open, and a proxy with none believes any caller's header.
 */
public final class RevokedKeys {
  private static final Pattern WHOLE_FILE = Pattern.compile("\\$\\{(file:([^-{}][^{}]*))\\}");
  private static final String UNKNOWABLE = UUID.randomUUID().toString();

  private RevokedKeys() {}

  /** A sentence for each key whose file is gone. */
  public static List<String> warnings(List<ApiKey> keys) {
    return warnings(keys.stream().map(ApiKey::key));
  }

  /** The same for {@code proxy.keys}. */
  public static List<String> proxyWarnings(List<ProxyKey> keys) {
    return warnings(keys.stream().map(ProxyKey::key));
  }

  private static List<String> warnings(Stream<String> tokens) {
    return tokens
        .filter(token -> token.startsWith(UNKNOWABLE))
        .map(token -> token.substring(UNKNOWABLE.length()))
        .toList();
  }

  /** The token for a setting that only names a file, if that file has no text. */
  static Optional<String> standIn(Setting key) {
    String text = key.node() instanceof ScalarNode scalar ? scalar.getValue() : "";
    Matcher file = WHOLE_FILE.matcher(Variables.unmask(text));
    if (!file.matches()) {
      return Optional.empty();
    }
    String held = key.source().environment().get(file.group(1));
    if (held != null && !held.isBlank()) {
      return Optional.empty();
    }
    return Optional.of(
        UNKNOWABLE
            + "%s is revoked: its file %s is missing, empty or unreadable. Put a key there, or take it off the list."
                .formatted(key.path(), file.group(2)));
  }

  /** At a start, a list with every file gone is a wrong path or mount. */
  static void requireOneInForce(String fileName, Configuration read) {
    requireOne(fileName, read.authKeys().size(), warnings(read.authKeys()));
    requireOne(fileName, read.proxyKeys().size(), proxyWarnings(read.proxyKeys()));
  }

  private static void requireOne(String fileName, int keys, List<String> revoked) {
    if (keys > 0 && revoked.size() == keys) {
      throw new ConfigException(revoked.stream().map(why -> fileName + ": " + why).toList());
    }
  }
}
