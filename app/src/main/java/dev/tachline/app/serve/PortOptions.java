package dev.tachline.app.serve;

import static dev.tachline.app.cli.CommandFailure.BAD_USAGE;
import static dev.tachline.app.serve.ServeOptions.MAX_PORT;
import static dev.tachline.app.serve.ServeOptions.require;

import dev.tachline.app.access.Door;
import dev.tachline.app.access.DoorOptions;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.config.ApiKey;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where {@code serve} and {@code demo} listen, as a mixin. Each method checks its options. */
public final class PortOptions {
  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address that HTTP listens on. Default: ${DEFAULT-VALUE}.")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The HTTP port; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
  private int port = 7420;

  @Option(
      names = "--kafka-port",
      paramLabel = "PORT",
      description = "The embedded broker's port on 127.0.0.1. Default: 7421, or else a free one.")
  private @Nullable Integer kafkaPort;

  @Mixin private final DoorOptions protection = new DoorOptions();

  Door door(List<ApiKey> keys, String remedy) {
    return protection.door(address(), keys, remedy);
  }

  @Nullable Integer kafkaPort() {
    if (kafkaPort != null) {
      requirePort("--kafka-port", kafkaPort);
      require(kafkaPort != port || port == 0, "--port and --kafka-port must differ.");
    }
    return kafkaPort;
  }

  InetSocketAddress address() {
    requirePort("--port", port);
    require(!host.isBlank(), "--host is empty. Give an address, such as 127.0.0.1.");
    try {
      return new InetSocketAddress(InetAddress.getAllByName(host)[0], port);
    } catch (UnknownHostException e) {
      throw new CommandFailure(BAD_USAGE, "--host " + host + " is not a known address.", e);
    }
  }

  private static void requirePort(String option, int value) {
    require(value >= 0 && value <= MAX_PORT, option + " " + value + " is not from 0 to 65535.");
  }
}
