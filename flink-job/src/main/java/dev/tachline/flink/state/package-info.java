/** Core's state in Flink's keyed state, with one key for each events partition. */
@NullMarked
package dev.tachline.flink.state;

import org.jspecify.annotations.NullMarked;
