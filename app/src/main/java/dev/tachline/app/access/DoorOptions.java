package dev.tachline.app.access;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.route.Guard;
import dev.tachline.config.ApiKey;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that protect the HTTP port, as a mixin. */
public final class DoorOptions {
  private static final int MAX_QUERY_SECONDS = 86_400;

  @Option(
      names = "--allow-no-keys",
      description = "Listen beyond loopback although there are no keys. Anyone there is an admin.")
  private boolean allowNoKeys;

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      split = ",",
      description = "A host name that a server without keys also answers to.")
  private List<String> hostNames = new ArrayList<>();

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "Serve HTTPS with this PEM certificate, followed by its chain.")
  private @Nullable Path certificate;

  @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, in PEM.")
  private @Nullable Path privateKey;

  @Option(
      names = "--query-timeout",
      paramLabel = "SECONDS",
      description = "How long one query may run. Default: ${DEFAULT-VALUE}.")
  private int querySeconds = Guard.DEFAULT_QUERY_SECONDS;

  /**
   * Checks the options against where the server listens.
   *
   * @param remedy how the user can add keys, as the start of a sentence with "or" to follow
   * @throws CommandFailure for bad usage
   */
  public Door door(InetSocketAddress address, List<ApiKey> keys, String remedy) {
    boolean onNetwork = !address.getAddress().isLoopbackAddress();
    if (onNetwork && keys.isEmpty() && !allowNoKeys) {
      throw badUsage(
          "--host %s is beyond loopback and there are no keys, so anyone on the network could read and send data. %s, or pass --allow-no-keys."
              .formatted(address.getHostString(), remedy));
    }
    if (querySeconds < 1 || querySeconds > MAX_QUERY_SECONDS) {
      throw badUsage("--query-timeout " + querySeconds + " is not from 1 to 86400 seconds.");
    }
    if ((certificate == null) != (privateKey == null)) {
      throw badUsage("--tls-cert and --tls-key go together.");
    }
    return new Door(
        new Guard(keys, names(address), onNetwork, Duration.ofSeconds(querySeconds)),
        certificate == null || privateKey == null ? null : PemFiles.read(certificate, privateKey));
  }

  private Set<String> names(InetSocketAddress address) {
    Set<String> names = new HashSet<>();
    for (String name : hostNames) {
      if (!name.matches("[\\w-]+(\\.[\\w-]+)*")) {
        throw badUsage(
            "--allow-host \"" + name + "\" is not a host name. Leave out the scheme and the port.");
      }
      names.add(name.toLowerCase(Locale.ROOT));
    }
    // The name in --host, if that was not an address or localhost, which are always allowed.
    String listened = address.getHostString().toLowerCase(Locale.ROOT);
    if (!listened.matches("[\\d.]+|.*:.*|localhost")) {
      names.add(listened);
    }
    return names;
  }

  static CommandFailure badUsage(String message) {
    return new CommandFailure(CommandFailure.BAD_USAGE, message);
  }
}
