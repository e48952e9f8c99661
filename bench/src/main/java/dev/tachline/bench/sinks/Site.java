package dev.tachline.bench.sinks;

import dev.tachline.bench.rig.Brokers;
import dev.tachline.bench.rig.Child;
import dev.tachline.bench.rig.Jvm;
import dev.tachline.bench.rig.Output;
import dev.tachline.bench.rig.Rig;
import dev.tachline.schemas.registry.HttpSchemaRegistry;
import dev.tachline.schemas.registry.SchemaRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A broker, the topics and a schema registry, for servers that each take a role or two. */
final class Site {
  static final BigDecimal INPUT_PER_MILLION = new BigDecimal("1.40");
  static final BigDecimal OUTPUT_PER_MILLION = new BigDecimal("4.40");

  /** The one setting that is not a default: without a price, nothing would be billed. */
  private static final String PRICES =
      """
      prices:
        rules:
          - per_million: {input: %s, output: %s}
      """
          .formatted(INPUT_PER_MILLION, OUTPUT_PER_MILLION);

  final String kafka;
  final SchemaRegistry registry;
  private final Rig rig;
  private final Path config;
  private final String registryUrl;

  Site(Rig rig) throws IOException {
    this.rig = rig;
    Output.progress("Starting Kafka and a schema registry.");
    kafka = Brokers.one(rig).bootstrapServers();
    config = Files.writeString(rig.folder("site").resolve("tachline.yaml"), PRICES);
    registryUrl = start("registry", Jvm.THRIFTY, "--roles=ingest").url() + "/registry";
    registry = HttpSchemaRegistry.create(URI.create(registryUrl), Map.of());
  }

  /** Returns once the server is ready. */
  Server serve(String name, String... options) {
    return start(
        name,
        Jvm.AS_SHIPPED,
        Stream.concat(Stream.of("--registry=" + registryUrl), Stream.of(options))
            .toArray(String[]::new));
  }

  private Server start(String name, Jvm jvm, String... options) {
    Stream<String> shared =
        Stream.of("serve", "--port=0", "--kafka=" + kafka, "--config=" + config);
    Child child =
        rig.tachline(name, jvm, Stream.concat(shared, Stream.of(options)).toArray(String[]::new));
    return new Server(child, child.awaitUrl());
  }
}
