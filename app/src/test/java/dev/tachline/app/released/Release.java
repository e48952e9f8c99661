package dev.tachline.app.released;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tachline.app.Backups;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/**
 * What the first release wrote, in June 2021 by its clock. These files never change. A test of them
 * that fails means that users could not upgrade.
 */
final class Release {
  static final String DATA_FOLDER = "data-folder.tar.gz";
  static final String RECORDS = "records.jsonl.gz";
  static final String SNAPSHOTS = "snapshots.jsonl.gz";
  static final String POSTGRESQL = "postgresql.sql.gz";
  static final String SPOOL = "spool";

  private Release() {}

  /** One committed record of a topic. */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  record TopicRecord(String topic, int partition, byte[] key, byte[] value) {}

  static Path file(String name) {
    return Path.of(System.getProperty("tachline.root"), "app/src/test/resources/released/1", name);
  }

  static Path unpackInto(Path folder) throws IOException, InterruptedException {
    return Backups.restore(file(DATA_FOLDER), folder.resolve("restored"));
  }

  static List<TopicRecord> records(Path file) throws IOException {
    try (InputStream in = unzip(file)) {
      return new ObjectMapper().readerFor(TopicRecord.class).<TopicRecord>readValues(in).readAll();
    }
  }

  static InputStream unzip(Path file) throws IOException {
    return new GZIPInputStream(Files.newInputStream(file));
  }
}
