package dev.tachline.gateway.simulate;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The prompt blocks that a node has processed, of which the least recently used go first. */
final class PrefixCache {
  private final Map<Long, Boolean> blocks = new LinkedHashMap<>(16, 0.75f, true);
  private final long capacityBlocks;

  PrefixCache(long capacityTokens) {
    capacityBlocks = capacityTokens / Prompt.BLOCK_TOKENS;
  }

  /** The last token is always computed, since the answer starts from it. */
  int cachedTokens(Prompt prompt) {
    int hits = 0;
    while (hits < prompt.blocks().length && blocks.containsKey(prompt.blocks()[hits])) {
      hits++;
    }
    return Math.min(
        hits * Prompt.BLOCK_TOKENS, Math.min(prompt.sharedTokens(), prompt.inputTokens() - 1));
  }

  /** Backwards, so that a prefix outlives the blocks that are useless without it. */
  void store(Prompt prompt) {
    for (int i = prompt.blocks().length - 1; i >= 0; i--) {
      blocks.put(prompt.blocks()[i], true);
    }
    Iterator<Long> oldest = blocks.keySet().iterator();
    while (blocks.size() > capacityBlocks) {
      oldest.next();
      oldest.remove();
    }
  }

  void clear() {
    blocks.clear();
  }
}
