package dev.tachline.emitter;

import dev.tachline.core.event.Limits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One request, from its arrival to its finish. Report its chunks from one thread at a time; every
 * other call is safe from any thread at any time. A later value replaces an earlier one, and every
 * call after the first {@code finish} is ignored, so a {@code finally} block may always call {@code
 * finish(Status.ERROR)}.
 *
 * <p>A {@code nanoTime} is a reading of {@link System#nanoTime()}.
 */
public final class Generation {
  private final String id;
  private final Recording recording;
  private final Meters meters;

  Generation(String id, Recording recording, Meters meters) {
    this.id = id;
    this.recording = recording;
    this.meters = meters;
  }

  /** The {@code request_id} that the pipeline knows this request by. */
  public String id() {
    return id;
  }

  /** A chunk of one token left now. Allocates nothing. */
  public void token() {
    recording.chunk(1, System.nanoTime());
  }

  /** A chunk of {@code tokens} tokens left now. Allocates nothing. */
  public void chunk(int tokens) {
    recording.chunk(tokens, System.nanoTime());
  }

  /** A chunk of {@code tokens} tokens left at {@code nanoTime}. Allocates nothing. */
  public void chunk(int tokens, long nanoTime) {
    recording.chunk(tokens, nanoTime);
  }

  /** The next chunk is the first of the answer's text, after any reasoning. The first call wins. */
  public Generation answerBegins() {
    recording.answerBegins();
    return this;
  }

  /**
   * Names the model, unless it has a name already. The arrival is reported once the model is known,
   * so until then the pipeline cannot see that the request hangs. A request that finishes with no
   * name has the model {@code unknown}.
   */
  public Generation model(@Nullable String model) {
    recording.name(Texts.fit(model, meters));
    return this;
  }

  /** How long a stage took, such as {@code queue} or {@code prefill}. Up to 64 names are kept. */
  public Generation stage(String name, Duration duration) {
    String key = Texts.fit(name, meters);
    recording.state(result -> result.stage(key, duration, meters));
    return this;
  }

  /** The whole prompt, with cache reads and writes. */
  public Generation inputTokens(long tokens) {
    return count(Result.Count.INPUT, tokens);
  }

  /** The part of the input that was read from a cache. */
  public Generation cachedInputTokens(long tokens) {
    return count(Result.Count.CACHED_INPUT, tokens);
  }

  /** The part of the input that was written to a cache. */
  public Generation cacheWriteTokens(long tokens) {
    return count(Result.Count.CACHE_WRITE, tokens);
  }

  /** All output, with reasoning. By default the tokens in the chunks, taken as exact. */
  public Generation outputTokens(long tokens) {
    return count(Result.Count.OUTPUT, tokens);
  }

  /** The part of the output that was spent on reasoning. */
  public Generation reasoningTokens(long tokens) {
    return count(Result.Count.REASONING, tokens);
  }

  /** The part of the output that the chunks carry, if reasoning or other choices are not timed. */
  public Generation timedTokens(long tokens) {
    return count(Result.Count.TIMED, tokens);
  }

  /** True if the token counts are a guess. */
  public Generation estimated(boolean estimated) {
    recording.state(result -> result.estimated = estimated);
    return this;
  }

  /** False waives the charge. */
  public Generation billable(boolean billable) {
    recording.state(result -> result.billable = billable);
    return this;
  }

  /** The reply's HTTP status, as a detail. */
  public Generation httpStatus(int code) {
    recording.state(result -> result.httpStatus = code);
    return this;
  }

  /** The kind of failure. It is stored, so keep prompts and answers out of it. */
  public Generation errorType(@Nullable String type) {
    String text = Texts.fit(type, Limits.MAX_ERROR_BYTES, meters);
    recording.state(result -> result.errorType = text);
    return this;
  }

  /** The request finished well, now. */
  public void finish() {
    finish(Status.OK);
  }

  /** The request finished now. */
  public void finish(Status status) {
    finish(status, System.nanoTime());
  }

  /** The request finished at {@code nanoTime}. */
  public void finish(Status status, long nanoTime) {
    recording.finish(status, nanoTime);
  }

  private Generation count(Result.Count count, long tokens) {
    recording.state(result -> result.put(count, tokens, meters));
    return this;
  }
}
