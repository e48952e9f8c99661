package dev.tachline.app.analyze;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.core.summary.Summary;

/**
 * One input file, taken by itself.
 *
 * @param position from 0, in the order of the command line
 * @param figures those of all its requests, as a group of the JSON summary has them
 * @param groups as in the JSON summary
 */
record Run(
    int position, String name, Summary whole, JsonNode figures, JsonNode groups, Course course) {
  private static final int COLOURS = 8;
  private static final int DASHES = 3;

  /** The classes that give the run its look. */
  String style() {
    return "c" + position % COLOURS + " d" + position / COLOURS % DASHES;
  }

  /** The name, after a sample of its line. */
  Html label() {
    return Html.of("span", "name", Html.of("i", style()), Html.text(name)).titled(name);
  }
}
