/** Everything that happens to one events partition, for any engine to drive. */
@NullMarked
package dev.tachline.core.join;

import org.jspecify.annotations.NullMarked;
