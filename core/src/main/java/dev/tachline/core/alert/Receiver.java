package dev.tachline.core.alert;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere that alerts are sent. Only its name may be shown: a URL can be a secret too.
 *
 * @param name also names the record of what a webhook has been sent
 * @param secret signs a webhook's calls
 * @param authorization the value of that header
 */
public record Receiver(
    String name,
    Form form,
    String url,
    @Nullable String secret,
    @Nullable String authorization,
    Set<Alert.Severity> severities) {
  /** What a receiver expects. */
  public enum Form {
    JSON,
    SLACK,
    ALERTMANAGER
  }

  public Receiver {
    severities = Set.copyOf(severities);
  }

  @Override
  public String toString() {
    return "Receiver[" + name + ", " + form + "]";
  }
}
