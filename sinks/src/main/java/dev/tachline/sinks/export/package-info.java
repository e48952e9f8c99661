/** Rows as CSV and Parquet files. */
@NullMarked
package dev.tachline.sinks.export;

import org.jspecify.annotations.NullMarked;
