/** Joins events, in any order and any number of times, into request records. */
@NullMarked
package dev.tachline.core.assembly;

import org.jspecify.annotations.NullMarked;
