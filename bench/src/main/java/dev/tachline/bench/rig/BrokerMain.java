package dev.tachline.bench.rig;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** One Kafka node, from a properties file and a cluster id. It formats its folder on first use. */
public final class BrokerMain {
  static final String STARTED = "The broker has started.";

  private BrokerMain() {}

  public static void main(String[] args) throws Exception {
    KafkaConfig config = new KafkaConfig(Utils.loadProps(args[0]), /* doLog= */ false);
    String log = config.metadataLogDir();
    if (!Files.exists(Path.of(log, "meta.properties"))) {
      new Formatter()
          .setNodeId(config.nodeId())
          .setClusterId(args[1])
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setControllerListenerName("CONTROLLER")
          .setMetadataLogDirectory(log)
          .setDirectories(List.of(log))
          .run();
    }
    KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
    Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
    server.startup();
    System.out.println(STARTED);
    server.awaitShutdown();
  }
}
