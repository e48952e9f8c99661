package dev.tachline.bench.faults;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One fault, or two together, after which the pipeline must become whole.
 *
 * @param overlap the second strikes while the first lasts, and not during the recovery from it
 * @param seed decides the victims and the timing
 */
record Episode(Kind first, @Nullable Kind second, boolean overlap, long seed) {
  /** Deals {@code count} faults from shuffled decks of the kinds, and pairs about half of them. */
  static List<Episode> schedule(long seed, int count, List<Kind> kinds) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Deque<Kind> deck = new ArrayDeque<>();
    while (deck.size() < count) {
      List<Kind> shuffled = new ArrayList<>(kinds);
      Collections.shuffle(shuffled, random);
      shuffled.stream().limit(count - deck.size()).forEach(deck::add);
    }
    List<Episode> episodes = new ArrayList<>();
    while (!deck.isEmpty()) {
      Kind first = deck.remove();
      Kind next = deck.peek();
      // Bad input alone tests little that other tests do not, so it takes company when it can.
      boolean pair =
          next != null
              && next.canComeSecond()
              && first != Kind.FULL_DISK
              && (isInput(first) || isInput(next) || random.nextInt(3) == 0);
      Kind second = pair ? deck.remove() : null;
      boolean overlap =
          second != null
              && second.target() != first.target()
              && (isInput(first) || random.nextBoolean());
      episodes.add(new Episode(first, second, overlap, random.nextLong()));
    }
    return episodes;
  }

  List<Kind> kinds() {
    return second == null ? List.of(first) : List.of(first, second);
  }

  @Override
  public String toString() {
    return second == null ? first.toString() : first + (overlap ? " with " : " then ") + second;
  }

  private static boolean isInput(Kind kind) {
    return kind.target() == Kind.Target.INPUT;
  }
}
