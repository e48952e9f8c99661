/** Decides which alerts fire, from the partitions' reports. */
@NullMarked
package dev.tachline.core.alert.judge;

import org.jspecify.annotations.NullMarked;
