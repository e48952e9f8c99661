package dev.tachline.app.deadletters;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Cursor;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Range;
import dev.tachline.app.route.Refusal;
import dev.tachline.app.route.Reply;
import dev.tachline.core.event.Fault;
import dev.tachline.sinks.Store;
import dev.tachline.sinks.query.DeadLetterFilter;
import dev.tachline.sinks.query.DeadLetterSearch;
import dev.tachline.sinks.query.DeadLetterSearch.Position;
import dev.tachline.sinks.query.DeadLetterSearch.Stored;
import dev.tachline.sinks.query.Page;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The routes under {@code /api/v1/dead-letters}. A letter holds whatever was sent: admins only. */
public final class DeadLetterRoutes {
  static final String PATH = "/api/v1/dead-letters";

  /** A page is held with its payloads, each up to half a mebibyte. */
  static final int MAX_PAGE_ROWS = 200;

  private static final List<String> FILTERS =
      List.of("from", "to", "id", "fault", "reason", "request_id", "replayed");

  private final DeadLetterSearch search;
  private final Supplier<Optional<Replay>> replay;

  /** {@code replay} is empty while this process cannot write events. */
  public DeadLetterRoutes(Store store, Supplier<Optional<Replay>> replay) {
    this.search = new DeadLetterSearch(store);
    this.replay = replay;
  }

  public List<Endpoint> endpoints() {
    return List.of(
        Endpoint.get(PATH, Access.ADMINS, "Rejected input, newest first.")
            .takes(FILTERS)
            .takes("limit", "cursor")
            .answer(this::list),
        Endpoint.get(PATH + "/reasons", Access.ADMINS, "Rejected input, counted by reason.")
            .takes(FILTERS)
            .answer(this::reasons),
        Endpoint.get(PATH + "/{id}", Access.ADMINS, "One dead letter, with its bytes.")
            .answer(this::find),
        Endpoint.post(PATH + "/replay", Access.ADMINS, "Sends a page of dead letters again.")
            .takes(FILTERS)
            .takes("dry_run", "limit", "cursor")
            .answer(this::replay));
  }

  private Reply list(Call call) throws IOException {
    Page<Stored, Position> page = page(call, /* newestFirst= */ true, 50);
    ObjectNode json = Reply.object();
    ArrayNode letters = json.putArray("dead_letters");
    page.rows().forEach(stored -> letters.add(DeadLetterJson.of(stored)));
    return Reply.json(json.put("next_cursor", Cursor.write(page.next())));
  }

  private Reply reasons(Call call) {
    ObjectNode json = Reply.object();
    ArrayNode reasons = json.putArray("reasons");
    search.reasons(filter(call)).forEach(reason -> reasons.add(DeadLetterJson.of(reason)));
    return Reply.json(json);
  }

  private Reply find(Call call) {
    String id = call.pathValue("id");
    Stored stored =
        search.page(DeadLetterFilter.ofId(id), /* newestFirst= */ true, null, 1).rows().stream()
            .findFirst()
            .orElseThrow(() -> new Refusal(404, "There is no dead letter " + id + "."));
    return Reply.json(DeadLetterJson.of(stored).put("payload_base64", stored.letter().payload()));
  }

  private Reply replay(Call call) throws IOException {
    boolean dryRun = call.flag("dry_run");
    Replay sender =
        replay
            .get()
            .orElseThrow(
                () ->
                    new Refusal(
                        409,
                        "This process cannot write events. It needs --kafka and --registry, and /readyz says what it waits for."));
    Page<Stored, Position> page = page(call, /* newestFirst= */ false, MAX_PAGE_ROWS);
    List<Replay.Outcome> outcomes = sender.run(page.rows(), dryRun);
    if (!dryRun) {
      search.markReplayed(
          outcomes.stream()
              .filter(each -> each.hindrance() == null)
              .map(Replay.Outcome::id)
              .toList());
    }
    ObjectNode json = Reply.object().put("dry_run", dryRun);
    ArrayNode listed = json.putArray("outcomes");
    outcomes.forEach(outcome -> listed.add(DeadLetterJson.of(outcome)));
    return Reply.json(json.put("next_cursor", Cursor.write(page.next())));
  }

  private Page<Stored, Position> page(Call call, boolean newestFirst, int rows) {
    return search.page(
        filter(call),
        newestFirst,
        Cursor.read(call, Position.class),
        call.limit(rows, MAX_PAGE_ROWS));
  }

  private static DeadLetterFilter filter(Call call) {
    Range range = call.range();
    List<String> faults =
        call.choices("fault", Arrays.stream(Fault.values()).map(Fault::key).toList());
    return new DeadLetterFilter(
        range.fromMicros(),
        range.toMicros(),
        call.list("id"),
        faults.stream().map(key -> Fault.fromKey(key).orElseThrow()).toList(),
        call.text("reason"),
        call.text("request_id"),
        call.text("replayed") == null ? null : call.flag("replayed"));
  }
}
