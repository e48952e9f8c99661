package dev.tachline.bench.faults;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.generic.GenericRecord;

/** Compares the output topics with the oracle. */
final class TopicAudit {
  private static final Map<String, String> TOKENS =
      Map.of(
          "tokens/input", "input_tokens",
          "tokens/cached_input", "cached_input_tokens",
          "tokens/output", "output_tokens",
          "tokens/reasoning", "reasoning_tokens");
  private static final Map<String, String> WINDOW_COUNTS =
      Map.of(
          "requests/ok", "ok",
          "requests/error", "error",
          "requests/cancelled", "cancelled",
          "requests/lost", "lost",
          "goodput/eligible", "eligible",
          "goodput/good", "good");

  private final TopicReader topics;
  private final Truth truth;
  private final List<String> differences = new ArrayList<>();

  private TopicAudit(TopicReader topics, Truth truth) {
    this.topics = topics;
    this.truth = truth;
  }

  static List<String> differences(TopicReader topics, Truth truth, Input input) {
    TopicAudit audit = new TopicAudit(topics, truth);
    audit.requests();
    audit.windows();
    audit.usage();
    audit.deadLetters(input);
    return audit.differences;
  }

  static String twice(String requestId) {
    return TopicReader.REQUESTS + " has request " + requestId + " twice";
  }

  /** Each request is there once, but for revisions of a record that gave it up as lost. */
  private void requests() {
    Map<String, GenericRecord> latest = new HashMap<>();
    topics.readAvro(
        TopicReader.REQUESTS,
        record -> {
          String id = record.get("request_id").toString();
          GenericRecord earlier = latest.put(id, record);
          if (earlier != null
              && !(earlier.get("status").toString().equals("lost")
                  && (int) record.get("revision") == (int) earlier.get("revision") + 1)) {
            differences.add(twice(id));
          }
        });
    Totals found = new Totals();
    latest.forEach((id, record) -> addCharge(found, id + " " + record.get("status"), record, 1));
    compare(
        TopicReader.REQUESTS,
        found,
        request -> request.id() + " " + request.status(),
        ApiAudit.CHARGE);
  }

  private void windows() {
    Totals byTenant = new Totals();
    Totals byNode = new Totals();
    readParts(
        TopicReader.WINDOWS,
        part -> {
          String scope = part.get("scope").toString();
          Totals found = scope.equals("tenant") ? byTenant : byNode;
          String group = window((long) part.get("start"), part.get("model"), part.get(scope));
          GenericRecord counts = (GenericRecord) part.get("counts");
          TOKENS.forEach((figure, field) -> found.add(group, figure, counts.get(field)));
          WINDOW_COUNTS.forEach((figure, field) -> found.add(group, figure, counts.get(field)));
          ((Map<?, ?>) part.get("costs"))
              .values()
              .forEach(amount -> found.add(group, "cost/amount", amount));
        });
    List<String> figures = new ArrayList<>(List.of("cost/amount"));
    figures.addAll(TOKENS.keySet());
    figures.addAll(WINDOW_COUNTS.keySet());
    compare(
        TopicReader.WINDOWS,
        byTenant,
        request -> window(request.finishMicros(), request.model(), request.tenant()),
        figures);
    compare(
        TopicReader.WINDOWS,
        byNode,
        request -> window(request.finishMicros(), request.model(), request.node()),
        figures);
  }

  private void usage() {
    Totals found = new Totals();
    readParts(
        TopicReader.USAGE,
        part -> {
          String group = part.get("tenant") + " " + part.get("model") + " " + part.get("status");
          addCharge(found, group, part, part.get("requests"));
        });
    compare(TopicReader.USAGE, found, ApiAudit::account, ApiAudit.CHARGE);
  }

  private void deadLetters(Input input) {
    Totals found = new Totals();
    topics.readAvro(
        TopicReader.DEAD_LETTERS,
        letter ->
            found.add(Input.place(letter.get("partition"), letter.get("offset")), "letters", 1));
    differences.addAll(found.differencesFrom(input.letters(), TopicReader.DEAD_LETTERS));
  }

  private void readParts(String topic, Consumer<GenericRecord> reader) {
    Set<String> ids = new HashSet<>();
    topics.readAvro(
        topic,
        part -> {
          if (!ids.add(part.get("id").toString())) {
            differences.add(topic + " has part " + part.get("id") + " twice");
          }
          reader.accept(part);
        });
  }

  private void compare(
      String topic, Totals found, Function<Generation, String> group, List<String> figures) {
    differences.addAll(
        found.differencesFrom(Totals.expected(truth.requests(), group, figures), topic));
  }

  private static void addCharge(Totals found, String group, GenericRecord record, Object requests) {
    found.add(group, "requests/total", requests);
    found.add(group, "cost/amount", record.get("cost"));
    TOKENS.forEach((figure, field) -> found.add(group, figure, record.get(field)));
  }

  private static String window(long micros, Object model, Object owner) {
    long second = micros / 1_000_000;
    return Instant.ofEpochSecond(second - second % Settings.WINDOW_SECONDS)
        + (" " + model + " " + owner);
  }
}
