/** The recent past of each model and node, as the partitions report it. */
@NullMarked
package dev.tachline.core.alert.fleet;

import org.jspecify.annotations.NullMarked;
