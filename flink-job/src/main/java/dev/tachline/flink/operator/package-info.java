/** Thin operators around core's tasks. */
@NullMarked
package dev.tachline.flink.operator;

import org.jspecify.annotations.NullMarked;
