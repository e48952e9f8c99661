package dev.tachline.sinks;

import java.util.ArrayList;
import java.util.List;

/** The buckets of one level that start from one time up to another. */
record Tile(Level level, long fromMicros, long toMicros) {

  /** Covers a range with the fewest buckets, none of them coarser than {@code level}. */
  static List<Tile> cover(Scope scope, Level level, long fromMicros, long toMicros) {
    if (fromMicros >= toMicros) {
      return List.of();
    }
    if (level == Level.WINDOWS) {
      return List.of(new Tile(level, fromMicros, toMicros));
    }
    long first = Level.ceiling(fromMicros, level.micros);
    long last = Level.floor(toMicros, level.micros);
    if (first >= last) {
      return cover(scope, level.finer(scope), fromMicros, toMicros);
    }
    List<Tile> tiles = new ArrayList<>(cover(scope, level.finer(scope), fromMicros, first));
    tiles.add(new Tile(level, first, last));
    tiles.addAll(cover(scope, level.finer(scope), last, toMicros));
    return tiles;
  }
}
