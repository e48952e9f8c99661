package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Micros;
import dev.tachline.gateway.otlp.TraceExport;
import dev.tachline.gateway.read.EventReader;
import dev.tachline.gateway.read.InputFiles;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.UnreadableInputException;
import dev.tachline.schemas.json.EventJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Events as JSON, and all that {@code analyze} and {@code send} read. */
final class EventTargets {
  /** A rejection with its stack trace takes kilobytes, and a bad line only two bytes. */
  private static final int PER_BYTE = 4000;

  private static final List<Class<? extends Exception>> UNREADABLE =
      List.of(UnreadableInputException.class);

  private EventTargets() {}

  static Target json() {
    return new Target(
        Seeds.lines("events.jsonl"),
        TextMutations::any,
        100,
        List.of(InvalidEventException.class),
        input -> {
          Event event = EventJson.parse(input);
          return () -> Downstream.check(List.of(event));
        });
  }

  /** A posted body, in each layout, encoding and packing. */
  static Target stream() {
    byte[] lines = Seeds.file("events.jsonl");
    String text = new String(lines, UTF_8);
    byte[] array = ("[\n" + text.strip().replace("\n", ",\n") + "\n]").getBytes(UTF_8);
    return new Target(
        List.of(
            lines,
            array,
            text.replace(",\"", ",\n  \"").getBytes(UTF_8),
            Seeds.joined(lines, ("\uFEFF" + text).getBytes(UTF_16LE)),
            text.getBytes(UTF_16BE),
            Seeds.joined(Gzip.pack(lines), Gzip.pack(array)),
            Gzip.pack(Gzip.pack(lines))),
        Gzip::mutate,
        PER_BYTE,
        List.of(),
        Found.by((in, found) -> EventReader.read(in, Seeds.NOW_MICROS, found)));
  }

  /** Any line at all, between sound ones. */
  static Target neighbours() {
    List<byte[]> seeds = new ArrayList<>(Seeds.lines("events.jsonl"));
    seeds.addAll(Seeds.allIn(Seeds.FOLDER.resolve("imports")));
    seeds.add("{\"type\":\"start\"}".getBytes(UTF_16LE));
    return new Target(
        seeds,
        TextMutations::any,
        PER_BYTE,
        List.of(),
        input -> {
          String line = new String(input, ISO_8859_1).replaceAll("[\r\n]", "");
          String file = sound("before") + line + "\n" + sound("after") + sound("last");
          var found = new Found();
          InputFiles.read(
              new ByteArrayInputStream(file.getBytes(ISO_8859_1)), Found.OPTIONS, found);
          return () ->
              assertThat(found.events)
                  .extracting(Event::requestId)
                  .containsSubsequence("before", "after", "last");
        });
  }

  /** Every importer, and the choice among them. */
  static Target imports() {
    List<byte[]> seeds = new ArrayList<>(Seeds.allIn(Seeds.FOLDER.resolve("imports")));
    return new Target(
        seeds,
        Gzip::mutate,
        PER_BYTE,
        UNREADABLE,
        Found.by((in, found) -> InputFiles.read(in, Found.OPTIONS, found)));
  }

  /** The same with {@code --at}, which holds a run back until its end, and with gzip. */
  static Target movedImports() {
    List<byte[]> seeds = new ArrayList<>(imports().seeds());
    seeds.add(Gzip.pack(Seeds.joined(seeds.toArray(byte[][]::new))));
    var options =
        new ReadOptions(
            Found.OPTIONS.clockMicros(), null, "acme", Micros.toInstant(Seeds.NOW_MICROS));
    return new Target(
        seeds,
        Gzip::mutate,
        PER_BYTE,
        UNREADABLE,
        Found.by((in, found) -> InputFiles.read(in, options, found)));
  }

  static Target otlpJson() {
    return otlp(Seeds.file("imports/otlp.json"), TextMutations::any, TraceExport::readJson);
  }

  static Target otlpProtobuf() {
    return otlp(SpanSeeds.export(), ProtobufMutations::any, TraceExport::readProtobuf);
  }

  static String sound(String id) {
    return "{\"type\":\"request\",\"request_id\":\""
        + id
        + "\",\"time\":1772445600,\"model\":\"m\"}\n";
  }

  private interface Encoding {
    void read(TraceExport export, InputStream in) throws IOException;
  }

  private static Target otlp(byte[] seed, Target.Mutator mutator, Encoding encoding) {
    return new Target(
        List.of(seed),
        mutator,
        1000,
        List.of(InvalidEventException.class),
        Found.by(
            (in, found) -> {
              var export = new TraceExport(Found.OPTIONS);
              encoding.read(export, in);
              export.tell(found);
            }));
  }
}
