package dev.tachline.sinks.sql;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A URL such as {@code jdbc:duckdb:data/tachline.duckdb;memory_limit=2GB}.
 *
 * @param file null for a database in memory
 */
record DuckDbUrl(@Nullable Path file, Map<String, String> options) {
  static final String PREFIX = "jdbc:duckdb:";

  private static final Pattern LAST_OPTION = Pattern.compile(";(memory_limit|threads)=([\\w. ]+)$");

  static DuckDbUrl parse(String url) {
    String path = url.substring(PREFIX.length());
    Map<String, String> options = new HashMap<>();
    for (Matcher option = LAST_OPTION.matcher(path); option.find(); option.reset(path)) {
      options.putIfAbsent(option.group(1), option.group(2));
      path = path.substring(0, option.start());
    }
    if (path.matches("(?s).*[;?][\\w ]+=.*")) {
      throw new IllegalArgumentException(
          "A DuckDB URL takes only the options ;memory_limit=SIZE and ;threads=N.");
    }
    if (path.isEmpty() || path.equals(":memory:")) {
      return new DuckDbUrl(null, options);
    }
    if (path.matches("(?s)\\w{2,}:.*")) {
      throw new IllegalArgumentException(
          "A DuckDB URL must name a local file, as in jdbc:duckdb:data/tachline.duckdb.");
    }
    try {
      return new DuckDbUrl(Path.of(path).toAbsolutePath(), options);
    } catch (InvalidPathException e) {
      throw new IllegalArgumentException(
          "The DuckDB URL does not hold a valid path: " + e.getReason());
    }
  }
}
