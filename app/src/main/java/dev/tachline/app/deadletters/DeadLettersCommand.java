package dev.tachline.app.deadletters;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.ServerClient;
import dev.tachline.app.cli.ServerOptions;
import dev.tachline.app.route.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lists rejected input by reason, shows it, and replays it. */
@Command(
    name = "dead-letters",
    description = "List rejected input by reason, and replay it. Needs an admin's key.",
    footer = {
      "",
      "  tachline dead-letters                        count them by reason",
      "  tachline dead-letters list --fault invalid   one by one, newest first",
      "  tachline dead-letters show ID --raw          the bytes that were sent",
      "  tachline dead-letters replay --dry-run       see what would now be accepted"
    })
// Picocli fills in the annotated fields.
@SuppressWarnings("NullAway.Init")
public final class DeadLettersCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;
  @Mixin private Selection selection;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "reasons (the default), list, show or replay.")
  private String action = "reasons";

  @Parameters(index = "1..*", paramLabel = "ID", description = "Only these dead letters.")
  private List<String> ids = List.of();

  @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: 50.")
  private int limit = 50;

  @Option(names = "--raw", description = "With show: write the bytes as sent, and nothing else.")
  private boolean raw;

  @Option(names = "--dry-run", description = "With replay: say what would happen; send nothing.")
  private boolean dryRun;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    require(limit > 0, "--limit must be 1 or more.");
    require(!raw || (action.equals("show") && !json), "--raw goes with show, and without --json.");
    require(!dryRun || action.equals("replay"), "--dry-run goes with replay.");
    Map<String, @Nullable Object> query = selection.query();
    query.put("id", ids.isEmpty() ? null : String.join(",", ids));
    // To a route, an empty value is none: an unset shell variable would then replay every letter.
    require(
        !query.containsValue(""), "An id or an option is empty. Give it a value, or leave it out.");
    DeadLetterText text = new DeadLetterText(out(), spec.commandLine().getErr());
    switch (action) {
      case "reasons" -> print(server.client().get(target("/reasons", query)), text::reasons);
      case "list" -> print(list(query), text::letters);
      case "show" -> show(text);
      case "replay" -> {
        return replay(query, text);
      }
      default ->
          require(false, "Unknown action " + action + ". Use reasons, list, show or replay.");
    }
    return 0;
  }

  private JsonNode list(Map<String, @Nullable Object> query) {
    ServerClient client = server.client();
    ObjectNode all = Reply.object();
    ArrayNode letters = all.putArray("dead_letters");
    do {
      query.put("limit", Math.min(limit - letters.size(), DeadLetterRoutes.MAX_PAGE_ROWS));
      JsonNode page = client.get(target("", query));
      page.path("dead_letters").forEach(letters::add);
      query.put("cursor", page.path("next_cursor").textValue());
    } while (query.get("cursor") != null && letters.size() < limit);
    return all.put("more", query.get("cursor") != null);
  }

  private void show(DeadLetterText text) throws IOException {
    require(ids.size() == 1, "Give show the id of one dead letter, as list prints it.");
    JsonNode letter =
        server.client().get(DeadLetterRoutes.PATH + "/" + ServerClient.escape(ids.get(0)));
    if (raw) {
      text.raw(letter);
    } else {
      print(letter, text::letter);
    }
  }

  private int replay(Map<String, @Nullable Object> query, DeadLetterText text) {
    ServerClient client = server.client();
    query.put("dry_run", dryRun);
    ReplayTally tally = new ReplayTally(dryRun);
    do {
      JsonNode page = client.post(target("/replay", query), Reply.object());
      page.path("outcomes").forEach(tally::add);
      query.put("cursor", page.path("next_cursor").textValue());
    } while (query.get("cursor") != null);
    print(tally.toJson(), text::replay);
    // A sweep is expected to meet letters that cannot go. One that was named is not.
    if (tally.delivered() < ids.stream().distinct().count()) {
      throw new CommandFailure(
          CommandFailure.FAILED, "Not every dead letter named exists and can be replayed.");
    }
    return 0;
  }

  private void print(JsonNode answer, Consumer<JsonNode> asText) {
    if (json) {
      out().println(DeadLetterText.safeJson(answer));
    } else {
      asText.accept(answer);
    }
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private static String target(String path, Map<String, @Nullable Object> query) {
    return ServerClient.target(DeadLetterRoutes.PATH + path, query);
  }

  private void require(boolean holds, String message) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }
}
