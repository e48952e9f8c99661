package dev.tachline.gateway.dialect;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answers in one reply, of which there are several with {@code n} or a list of prompts. */
final class Choices {
  /** Those beyond are counted together. */
  private static final int MAX_CHOICES = 4096;

  private final Map<Integer, Choice> byIndex = new HashMap<>();

  static final class Choice {
    private long tokens;
    private long lastCount;
    private boolean finished;

    /** The tokens so far: exact under a running count, else one for each chunk. */
    long tokens() {
      return tokens;
    }

    /** Counts a chunk, and returns its tokens. Any that came with no chunk fall to this one. */
    int addChunk(@Nullable Long runningCount) {
      long added = runningCount == null ? 1 : Math.max(1, runningCount - tokens);
      tokens += added;
      return (int) Math.min(added, Integer.MAX_VALUE);
    }

    void count(long runningCount) {
      lastCount = runningCount;
    }

    long bestCount() {
      return Math.max(tokens, lastCount);
    }

    void finish() {
      finished = true;
    }
  }

  Choice get(int index) {
    return byIndex.computeIfAbsent(Math.max(0, Math.min(index, MAX_CHOICES)), key -> new Choice());
  }

  int size() {
    return byIndex.size();
  }

  long tokens() {
    return byIndex.values().stream().mapToLong(Choice::bestCount).sum();
  }

  boolean areFinished(long expected) {
    return size() >= expected && byIndex.values().stream().allMatch(choice -> choice.finished);
  }
}
