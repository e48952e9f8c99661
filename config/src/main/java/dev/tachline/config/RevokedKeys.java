package dev.tachline.config;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * Deleting or emptying a key's own file revokes it. As a fault, that would reject the reload and
 * leave the key in force. The key keeps its place under a token that nobody knows, since a server
 * with no keys is open.
 */
public final class RevokedKeys {
  private static final Pattern WHOLE_FILE = Pattern.compile("\\$\\{(file:([^-{}][^{}]*))\\}");
  private static final String UNKNOWABLE = UUID.randomUUID().toString();

  private RevokedKeys() {}

  /** A sentence for each key whose file is gone. */
  public static List<String> warnings(List<ApiKey> keys) {
    return keys.stream()
        .map(ApiKey::key)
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

  /** At a start, this is a wrong path or mount, and nobody could get in. */
  static void requireOneInForce(String fileName, List<ApiKey> keys) {
    if (!keys.isEmpty() && warnings(keys).size() == keys.size()) {
      throw new ConfigException(warnings(keys).stream().map(why -> fileName + ": " + why).toList());
    }
  }
}
