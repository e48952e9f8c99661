package dev.tachline.schemas.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tachline.schemas.Topics;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;

/** The schemas that Tachline writes, each from its {@code .avsc} file. */
public enum RecordSchema {
  EVENT("event.avsc"),
  REQUEST("request.avsc"),
  LATE_STAGES("late-stages.avsc"),
  WINDOW("window.avsc"),
  USAGE("usage.avsc"),
  ALERT("alert.avsc"),
  DEAD_LETTER("dead-letter.avsc"),
  PROGRESS("progress.avsc");

  private final String fileName;
  private final String text;

  RecordSchema(String fileName) {
    this.fileName = fileName;
    try (InputStream in = RecordSchema.class.getResourceAsStream(fileName)) {
      this.text = new String(requireNonNull(in, fileName).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String fileName() {
    return fileName;
  }

  public String text() {
    return text;
  }

  public Schema parse() {
    return new Schema.Parser().parse(text);
  }

  public String subject(Topics topics) {
    String topic =
        switch (this) {
          case EVENT -> topics.events();
          case REQUEST -> topics.requests();
          case LATE_STAGES -> topics.lateStages();
          case WINDOW -> topics.windows();
          case USAGE -> topics.usage();
          case ALERT -> topics.alerts();
          case DEAD_LETTER -> topics.deadLetters();
          case PROGRESS -> topics.progress();
        };
    return topic + "-value";
  }
}
