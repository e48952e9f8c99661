package dev.tachline.app.broker;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Kafka's settings for one node that is both broker and controller, in a shared heap. */
final class BrokerSettings {
  static final int NODE_ID = 1;
  static final String CONTROLLER = "CONTROLLER";

  private BrokerSettings() {}

  static Map<String, String> of(Path log, int port, int controllerPort, boolean fsync) {
    String clients = "PLAINTEXT://" + LocalPorts.HOST + ":" + port;
    String controller = LocalPorts.HOST + ":" + controllerPort;
    Map<String, String> settings = new HashMap<>();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", Integer.toString(NODE_ID));
    settings.put("log.dirs", log.toString());
    settings.put("listeners", clients + "," + CONTROLLER + "://" + controller);
    settings.put("advertised.listeners", clients);
    settings.put("controller.listener.names", CONTROLLER);
    // A static quorum keeps no address on disk, so a restart may use other ports.
    settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.put("auto.create.topics.enable", "false");

    settings.put("offsets.topic.num.partitions", "1");
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.segment.bytes", "16777216");
    settings.put("transaction.state.log.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.segment.bytes", "16777216");
    settings.put("share.coordinator.state.topic.num.partitions", "1");
    settings.put("share.coordinator.state.topic.replication.factor", "1");
    settings.put("share.coordinator.state.topic.min.isr", "1");
    // Offsets must outlast a long pause, or the events that are left would be read again.
    settings.put("offsets.retention.minutes", Integer.toString(10 * 365 * 24 * 60));

    settings.put("num.network.threads", "2");
    settings.put("num.io.threads", "4");
    settings.put("background.threads", "2");
    settings.put("group.coordinator.threads", "1");
    settings.put("log.cleaner.dedupe.buffer.size", "16777216");
    // After a crash the newest segment of each partition is read through, so keep them short.
    settings.put("log.segment.bytes", "67108864");
    settings.put("log.flush.offset.checkpoint.interval.ms", "10000");

    settings.put("group.initial.rebalance.delay.ms", "0");
    // No other broker could take over, and a partition without a leader can lose the end of a
    // transaction (see StaleRegistration). So leadership is kept through pauses and up to the stop.
    settings.put("broker.session.timeout.ms", Integer.toString(Integer.MAX_VALUE));
    settings.put("controlled.shutdown.enable", "false");
    settings.put("broker.heartbeat.interval.ms", "500");
    // A transaction that a crash left open holds up every read_committed consumer.
    settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");

    if (fsync) {
      settings.put("log.flush.interval.messages", "1");
    }
    return settings;
  }

  static Map<String, String> controllerAlone(Path log, int controllerPort) {
    Map<String, String> settings = of(log, 0, controllerPort, false);
    settings.put("process.roles", "controller");
    settings.put("listeners", CONTROLLER + "://" + LocalPorts.HOST + ":" + controllerPort);
    settings.remove("advertised.listeners");
    return settings;
  }
}
