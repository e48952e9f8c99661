package dev.tachline.app.export;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One column of an export, and how to get its value from a row. Any value may be null. */
record Column<T>(String name, Type type, Function<T, @Nullable Object> value) {

  /** What the values are. */
  enum Type {
    TEXT,
    /** A Long or an Integer. */
    WHOLE,
    /** A Double. */
    FRACTION,
    FLAG,
    /** An Instant. */
    TIME,
    /** A BigDecimal. */
    MONEY
  }
}
