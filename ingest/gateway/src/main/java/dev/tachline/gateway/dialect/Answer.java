package dev.tachline.gateway.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.event.Status;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a reply has said so far, in terms that all dialects share. */
final class Answer {
  /** An error's message may quote the prompt, so only what looks like a code is kept. */
  private static final Pattern ERROR_CODE = Pattern.compile("[\\w.:-]{1,80}");

  final Call call;
  final Choices choices = new Choices();
  final Stages stages = new Stages();

  /** Each prompt's tokens, from running counts. */
  final Map<Integer, Long> promptTokens = new HashMap<>();

  boolean streamed;
  @Nullable String model;
  Usage usage = Usage.NONE;

  /** Whether {@link #usage} covers all the output so far. */
  boolean usageIsCurrent;

  /** Whether every chunk so far came with a running count. */
  boolean hasRunningCounts = true;

  /** The prompt that the server has yet to repeat. */
  String echoLeft;

  /** The server's last word has come. */
  boolean ended;

  /** The request only loaded or unloaded a model. */
  boolean generatedNothing;

  @Nullable Status status;
  @Nullable String errorType;

  boolean timedReasoning;
  long characters;

  private final ObjIntConsumer<Piece> timer;

  Answer(Call call, ObjIntConsumer<Piece> timer) {
    this.call = call;
    this.timer = timer;
    echoLeft = call.echo() == null ? "" : call.echo();
  }

  /** Takes a frame's output, with that choice's count of tokens so far if the server gives it. */
  void output(int choice, Piece piece, @Nullable Long runningCount) {
    if (piece.isEmpty()) {
      return;
    }
    characters += piece.characters();
    usageIsCurrent = false;
    hasRunningCounts &= runningCount != null;
    int tokens = choices.get(choice).addChunk(hasRunningCounts ? runningCount : null);
    if (choice != 0 || !streamed) {
      return;
    }
    timedReasoning |= piece.hasReasoning();
    timer.accept(piece, tokens);
  }

  void state(Usage stated) {
    usage = usage.replacedBy(stated);
    usageIsCurrent |= stated.output() != null;
  }

  void name(JsonNode modelName) {
    if (model == null && !Json.text(modelName).isEmpty()) {
      model = modelName.textValue();
    }
  }

  /** Whether every choice has given its reason for stopping. */
  boolean isAnswered() {
    return choices.areFinished((long) call.choices() * call.prompts());
  }

  /** The first fault stands, since some servers go on to end the stream as usual. */
  void stop(Status why, String type) {
    if (status == null) {
      status = why;
      errorType = type;
    }
  }

  void fail(JsonNode error) {
    String type = "upstream_error";
    for (String field : new String[] {"code", "status", "type"}) {
      String code = Json.text(error.path(field));
      if (ERROR_CODE.matcher(code).matches() && !code.equals("error")) {
        type = code;
      }
    }
    stop(Status.ERROR, type);
  }
}
