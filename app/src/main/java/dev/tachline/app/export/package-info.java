/** The export command, and its CSV and Parquet files. */
@NullMarked
package dev.tachline.app.export;

import org.jspecify.annotations.NullMarked;
