package dev.tachline.app.proxy;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ConfigOption;
import dev.tachline.app.logging.Printable;
import dev.tachline.app.reload.ConfigWatch;
import dev.tachline.app.reload.LiveConfig;
import dev.tachline.app.reload.Reader;
import dev.tachline.config.Configuration;
import dev.tachline.config.RevokedKeys;
import dev.tachline.emitter.Emitter;
import dev.tachline.gateway.proxy.ProxySettings;
import dev.tachline.gateway.proxy.Upstream;
import dev.tachline.gateway.proxy.UsageMode;
import dev.tachline.schemas.registry.ClientTls;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Sits before an LLM server, and times its replies. */
@Command(
    name = "proxy",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Sit before an LLM server, pass its replies on, and time every token.",
    footer = {
      "%nExample:",
      "  tachline proxy --upstream http://127.0.0.1:8000 --url http://127.0.0.1:7420"
    })
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class ProxyCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(ProxyCommand.class);

  @Spec private CommandSpec spec;

  @Option(
      names = "--upstream",
      required = true,
      paramLabel = "URL",
      description = "The LLM server, such as http://127.0.0.1:8000.")
  private String upstreamUrl;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port for callers. Default: ${DEFAULT-VALUE}.")
  private int port = 7422;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
  private String host = "127.0.0.1";

  @Mixin private DestinationOptions destination;
  @Mixin private NamingOptions names;

  @Option(
      names = "--usage",
      paramLabel = "MODE",
      description =
          "Which token counts to ask the upstream for: auto (default), running, final or off.")
  private String usage = "auto";

  @Option(
      names = "--upstream-ca",
      paramLabel = "FILE",
      description = "Trust these PEM certificates for the upstream, in place of the JVM's.")
  private @Nullable Path authorities;

  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      description = "Serve the proxy's own /metrics and /healthz on this port.")
  private @Nullable Integer metricsPort;

  @Option(
      names = "--drain",
      paramLabel = "SECONDS",
      description = "How long open requests may go on after SIGTERM. Default: ${DEFAULT-VALUE}.")
  private int drainSeconds = 15;

  @Mixin private ConfigOption config;

  static CommandFailure badUsage(String message) {
    return new CommandFailure(CommandFailure.BAD_USAGE, message);
  }

  @Override
  public Integer call() throws InterruptedException {
    Upstream upstream = upstream();
    checkNumbers(upstream);
    Configuration configuration = config.load();
    ProxySettings settings =
        new ProxySettings(
            upstream, trusted(), host, port, usageMode(), names.naming(configuration.proxyKeys()));
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    PrintWriter err = spec.commandLine().getErr();
    var live =
        new LiveConfig(
            configuration, Reader.PROXY, meters, line -> err.println(Printable.line(line)));
    live.onReload(next -> settings.naming().keys().replace(NamingOptions.owners(next.proxyKeys())));
    warnOfRevokedKeys(configuration);
    live.onReload(ProxyCommand::warnOfRevokedKeys);
    ConfigWatch watch = ConfigWatch.start(config.loaded(), live);
    try (watch;
        Emitter emitter = emitter(configuration, upstream, meters)) {
      new ProxyRun(settings, emitter, meters, err)
          .untilStopped(metricsPort, Duration.ofSeconds(drainSeconds));
    }
    return 0;
  }

  private static void warnOfRevokedKeys(Configuration configuration) {
    RevokedKeys.proxyWarnings(configuration.proxyKeys()).forEach(why -> LOG.warn("{}", why));
  }

  private Upstream upstream() {
    Upstream upstream;
    try {
      upstream = Upstream.parse(upstreamUrl);
    } catch (IllegalArgumentException e) {
      throw badUsage("--upstream " + e.getMessage());
    }
    if (authorities != null && !upstream.tls()) {
      throw badUsage("--upstream-ca goes with an https:// upstream.");
    }
    return upstream;
  }

  private @Nullable KeyStore trusted() {
    try {
      return authorities == null ? null : ClientTls.authorities(authorities);
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, "--upstream-ca: " + e.getMessage(), e);
    }
  }

  private void checkNumbers(Upstream upstream) {
    checkPort("--port", port);
    InetSocketAddress address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw badUsage("--host (" + host + ") is not a known name or an address.");
    }
    if (upstream.port() == port && leadsTo(upstream, address.getAddress())) {
      throw badUsage("--upstream is the proxy's own address. Give the proxy another --port.");
    }
    if (metricsPort != null) {
      checkPort("--metrics-port", metricsPort);
      if (metricsPort == port && port != 0) {
        throw badUsage("--metrics-port (" + port + ") must differ from --port.");
      }
    }
    if (drainSeconds < 0) {
      throw badUsage("--drain (" + drainSeconds + ") is negative.");
    }
  }

  private boolean leadsTo(Upstream upstream, InetAddress listening) {
    if (!upstream.isLocal()) {
      return upstream.host().equalsIgnoreCase(host);
    }
    InetAddress target = new InetSocketAddress(upstream.host(), port).getAddress();
    return listening.isAnyLocalAddress()
        || listening.equals(target)
        || (listening.isLoopbackAddress() && target != null && target.isAnyLocalAddress());
  }

  private static void checkPort(String option, int number) {
    if (number < 0 || number > 65_535) {
      throw badUsage(option + " (" + number + ") is not from 0 to 65535.");
    }
  }

  private UsageMode usageMode() {
    return Arrays.stream(UsageMode.values())
        .filter(mode -> mode.name().equalsIgnoreCase(usage))
        .findAny()
        .orElseThrow(() -> badUsage("--usage (" + usage + ") is not auto, running, final or off."));
  }

  private Emitter emitter(Configuration configuration, Upstream upstream, MeterRegistry meters) {
    try {
      return names.describe(destination.emitter(configuration), upstream).meters(meters).build();
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(CommandFailure.BAD_USAGE, String.valueOf(e.getMessage()), e);
    } catch (UncheckedIOException e) {
      throw new CommandFailure(CommandFailure.FAILED, String.valueOf(e.getMessage()), e);
    }
  }
}
