package dev.tachline.app.proxy;

import static dev.tachline.app.proxy.ProxyCommand.badUsage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.tachline.config.ProxyKey;
import dev.tachline.core.event.Limits;
import dev.tachline.emitter.EmitterBuilder;
import dev.tachline.gateway.proxy.KeyMap;
import dev.tachline.gateway.proxy.Naming;
import dev.tachline.gateway.proxy.Upstream;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a request is recorded under. */
final class NamingOptions {
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern SECRET_HEADER =
      Pattern.compile("(?i)(proxy-)?authorization|cookie|.*api[-_]?key");

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "Record every request under this model. Default: the one that it names.")
  private @Nullable String model;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      description = "The server's name in reports. Default: the upstream's host and port.")
  private @Nullable String node;

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description = "The tenant of a request that names none.")
  private @Nullable String tenant;

  @Option(
      names = "--use-case",
      paramLabel = "NAME",
      description = "The use case of a request that names none.")
  private @Nullable String useCase;

  @Option(
      names = "--tenant-header",
      paramLabel = "HEADER",
      description = "Default: ${DEFAULT-VALUE}. Ignored when --config has proxy.keys.")
  private String tenantHeader = Naming.TENANT_HEADER;

  @Option(
      names = "--use-case-header",
      paramLabel = "HEADER",
      description = "Default: ${DEFAULT-VALUE}.")
  private String useCaseHeader = Naming.USE_CASE_HEADER;

  @Option(
      names = "--id-header",
      paramLabel = "HEADER",
      description = "The caller's own id, kept as parent_id. Default: ${DEFAULT-VALUE}.")
  private String idHeader = Naming.ID_HEADER;

  @Option(
      names = "--label",
      paramLabel = "NAME=VALUE",
      description = "A label for every request. Repeatable.")
  private Map<String, String> labels = new LinkedHashMap<>();

  @Option(
      names = "--label-header",
      paramLabel = "NAME=HEADER",
      description = "A label from a request header. Repeatable.")
  private Map<String, String> labelHeaders = new LinkedHashMap<>();

  Naming naming(List<ProxyKey> keys) {
    Set<String> labelNames = new HashSet<>(labels.keySet());
    labelNames.addAll(labelHeaders.keySet());
    if (labelNames.size() > Limits.MAX_LABELS) {
      throw badUsage(
          "There are %d labels. The limit is %d.".formatted(labelNames.size(), Limits.MAX_LABELS));
    }
    labelNames.forEach(label -> name("A label's name", label));
    labels.forEach((label, value) -> name("--label " + label, value));
    labelHeaders.forEach((label, header) -> header("--label-header", header));
    name("--node", node);
    return new Naming(
        name("--model", model),
        name("--tenant", tenant),
        name("--use-case", useCase),
        header("--tenant-header", tenantHeader),
        header("--use-case-header", useCaseHeader),
        header("--id-header", idHeader),
        labelHeaders,
        KeyMap.of(owners(keys)));
  }

  static Map<String, KeyMap.Owner> owners(List<ProxyKey> keys) {
    return keys.stream()
        .collect(toMap(ProxyKey::key, key -> new KeyMap.Owner(key.tenant(), key.useCase())));
  }

  /** Sets what is the same for every request. */
  EmitterBuilder describe(EmitterBuilder emitter, Upstream upstream) {
    labels.forEach(emitter::label);
    return emitter.node(node != null ? node : nodeOf(upstream));
  }

  /** Every sidecar's upstream is 127.0.0.1, which would make a fleet one node. */
  private static String nodeOf(Upstream upstream) {
    if (!upstream.isLocal()) {
      return upstream.authority();
    }
    try {
      return InetAddress.getLocalHost().getHostName() + ":" + upstream.port();
    } catch (UnknownHostException e) {
      return System.getenv().getOrDefault("HOSTNAME", upstream.host()) + ":" + upstream.port();
    }
  }

  private static @Nullable String name(String what, @Nullable String value) {
    if (value != null
        && (value.isBlank() || value.getBytes(UTF_8).length > Limits.MAX_TEXT_BYTES)) {
      throw badUsage(what + " must have 1 to " + Limits.MAX_TEXT_BYTES + " bytes.");
    }
    return value;
  }

  private static String header(String option, String name) {
    if (!HEADER_NAME.matcher(name).matches()) {
      throw badUsage(option + " (\"" + name + "\") is not a header's name, such as X-Team.");
    }
    if (SECRET_HEADER.matcher(name).matches()) {
      throw badUsage(
          option + " (" + name + ") would store a secret. Map keys to tenants under proxy.keys.");
    }
    return name;
  }
}
