/** The streams role on Flink. */
@NullMarked
package dev.tachline.flink;

import org.jspecify.annotations.NullMarked;
