package dev.tachline.app.billing;

import java.util.List;
import java.util.Map;

/**
 * One page of an invoice or report, which a terminal and a browser each lay out in their own way.
 * All of it is plain text.
 *
 * @param warnings what the reader must not miss
 */
record Sheet(
    String title,
    List<Map.Entry<String, String>> facts,
    List<String> warnings,
    List<Grid> grids,
    List<String> footnotes) {

  /**
   * A table.
   *
   * @param nameColumns how many columns of words come before the figures
   * @param totalled whether the last row sums up the others
   */
  record Grid(int nameColumns, List<String> heading, List<List<String>> rows, boolean totalled) {}
}
