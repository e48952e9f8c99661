package dev.tachline.app.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.Backups;
import dev.tachline.app.TachlineProcess;
import dev.tachline.emitter.Destination;
import dev.tachline.emitter.Emitter;
import dev.tachline.emitter.Generation;
import dev.tachline.emitter.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Makes each of {@link ReleaseWriter}'s files, with no trace of the machine that it runs on. */
final class Exports {
  private Exports() {}

  /** The logs and RocksDB's notes of its options are left out: they hold paths, and no data. */
  static void dataFolder(Path dataDir, Instant stopped, Path archive) throws Exception {
    Backups.run(
        "tar",
        "-czf",
        archive.toString(),
        "--sort=name",
        "--owner=0",
        "--group=0",
        "--numeric-owner",
        "--mtime=" + stopped,
        "--exclude=diagnostics.log",
        "--exclude=LOG*",
        "--exclude=OPTIONS-*",
        "-C",
        dataDir.toString(),
        ".");
  }

  /** Plain SQL, less what only psql or a later server would take. */
  static void database(String jdbcUrl, Path file) throws Exception {
    String url = jdbcUrl.substring("jdbc:".length());
    String dump = Backups.run("pg_dump", "--inserts", "--no-owner", "--no-privileges", url);
    write(file, dump.replaceAll("(?m)^(--|\\\\(un)?restrict |SET transaction_timeout).*\n", ""));
  }

  static void records(String kafka, Path file) throws IOException {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", kafka, "isolation.level", "read_committed");
    List<Release.TopicRecord> records = new ArrayList<>();
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.listTopics().values().stream()
              .flatMap(List::stream)
              .filter(each -> each.topic().startsWith("tachline."))
              .map(each -> new TopicPartition(each.topic(), each.partition()))
              .toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        for (ConsumerRecord<byte[], byte[]> one : consumer.poll(Duration.ofMillis(100))) {
          records.add(
              new Release.TopicRecord(one.topic(), one.partition(), one.key(), one.value()));
        }
      }
    }
    write(file, records);
  }

  static void snapshots(Path records, Path file) throws IOException {
    write(file, new RestoredTasks(Release.records(records), List.of()).takeSnapshots());
  }

  /** One request that an emitter could not send. */
  static void spool(Path folder) throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Destination away = Destination.http(URI.create("http://127.0.0.1:" + deaf.getLocalPort()));
      try (Emitter emitter =
          Emitter.to(away)
              .node("gpu-1")
              .spool(folder, 16 << 20)
              .closeTimeout(Duration.ofSeconds(1))
              .build()) {
        long nanos = System.nanoTime() - Duration.ofSeconds(1).toNanos();
        Generation answer =
            emitter.request("llama").id("spooled").tenant("acme").inputTokens(900).start(nanos);
        answer.chunk(1, nanos + 250_000_000);
        answer.chunk(2, nanos + 270_000_000);
        // Or all three would leave as one event.
        await()
            .atMost(TachlineProcess.PATIENCE)
            .until(() -> String.join(" ", folder.toFile().list()).contains("tokens"));
        answer.finish(Status.OK, nanos + 700_000_000);
      }
    }
    Files.delete(folder.resolve("lock"));
  }

  private static void write(Path file, List<Release.TopicRecord> records) throws IOException {
    ObjectMapper json = new ObjectMapper();
    StringBuilder lines = new StringBuilder();
    for (Release.TopicRecord record : records) {
      lines.append(json.writeValueAsString(record)).append('\n');
    }
    write(file, lines.toString());
  }

  private static void write(Path file, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
