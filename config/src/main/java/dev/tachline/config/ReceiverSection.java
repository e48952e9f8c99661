package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Receiver;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;

/** The {@code alertmanagers} and {@code webhooks} lists. No fault in them shows a value. */
final class ReceiverSection {
  private static final String URL_ADVICE = "Give one that starts with http:// or https://.";
  private static final String KEY_PREFIX = "whsec_";

  private ReceiverSection() {}

  static List<Receiver> read(Setting alertmanagers, Setting webhooks) {
    Map<String, Receiver> byName = new LinkedHashMap<>();
    for (Setting item : alertmanagers.asSecret().items()) {
      add(byName, item, "alertmanager", "url", "name", "token", "severities");
    }
    for (Setting item : webhooks.asSecret().items()) {
      add(byName, item, "webhook", "url", "name", "token", "severities", "format", "secret");
    }
    return List.copyOf(byName.values());
  }

  private static void add(
      Map<String, Receiver> byName, Setting item, String kind, String... names) {
    boolean isMap = item.node() instanceof MappingNode;
    Section section = Section.of(isMap ? item : item.child("url", item.line(), null), names);
    Optional<URI> url =
        (isMap ? section.get("url") : item).required(URL_ADVICE).as(ReceiverSection::url);
    Optional<String> name = section.get("name").as(ReceiverSection::name);
    Optional<String> bearer = section.get("token").as(text -> "Bearer " + Values.token(text));
    String secret = section.get("secret").as(ReceiverSection::secret).orElse(null);
    Receiver.Form form =
        kind.equals("webhook")
            ? section
                .get("format")
                .as(
                    text ->
                        Values.choice(
                            text,
                            new Receiver.Form[] {Receiver.Form.JSON, Receiver.Form.SLACK},
                            "a format"))
                .orElse(
                    url.filter(ReceiverSection::isSlack).isPresent()
                        ? Receiver.Form.SLACK
                        : Receiver.Form.JSON)
            : Receiver.Form.ALERTMANAGER;
    Set<Alert.Severity> severities = severities(section.get("severities"));
    if (url.isEmpty()) {
      return;
    }
    String user = url.get().getUserInfo();
    if (user != null && bearer.isPresent()) {
      section.get("token").fault("is set, and so is a user in the URL. Keep one.");
    }
    String address = withoutUser(url.get());
    String basic =
        user == null ? null : "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8));
    String shown = name.orElse(kind + "-" + HexFormat.of().toHexDigits(address.hashCode()));
    if (byName.putIfAbsent(
            shown, new Receiver(shown, form, address, secret, bearer.orElse(basic), severities))
        != null) {
      item.fault("is the same as an earlier receiver. Remove it, or give it a name of its own.");
    }
  }

  private static Set<Alert.Severity> severities(Setting setting) {
    Set<Alert.Severity> severities = EnumSet.noneOf(Alert.Severity.class);
    for (Setting item : setting.items()) {
      item.required("Use page or ticket.").as(AlertsSection::severity).ifPresent(severities::add);
    }
    return setting.isAbsent() ? EnumSet.allOf(Alert.Severity.class) : severities;
  }

  private static URI url(String text) {
    try {
      URI url = new URI(text.strip());
      if (url.getHost() != null
          && url.getPort() <= 65_535
          && String.valueOf(url.getScheme()).matches("https?")) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Its message would show the URL.
    }
    throw new IllegalArgumentException("is not a URL with a valid host name. " + URL_ADVICE);
  }

  private static String withoutUser(URI url) {
    String user = url.getRawUserInfo();
    return user == null
        ? url.toString()
        : url.toString().replaceFirst(Pattern.quote(user + "@"), "");
  }

  private static boolean isSlack(URI url) {
    return url.getHost().equals("hooks.slack.com");
  }

  private static String name(String text) {
    if (!text.matches("[A-Za-z0-9._-]{1,64}")) {
      throw new IllegalArgumentException(
          "is not up to 64 letters, digits, dots, dashes and underscores.");
    }
    return text;
  }

  private static String secret(String text) {
    String secret = text.strip();
    if (secret.isEmpty()) {
      throw new IllegalArgumentException("is empty.");
    }
    if (secret.startsWith(KEY_PREFIX)
        && !secret
            .substring(KEY_PREFIX.length())
            .matches("([A-Za-z0-9+/]{4})+([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?")) {
      throw new IllegalArgumentException(
          "starts with " + KEY_PREFIX + ", so the rest must be Base64.");
    }
    return secret;
  }
}
