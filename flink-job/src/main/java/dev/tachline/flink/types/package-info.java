/** What passes between operators or into state, each with a serializer of its own. */
@NullMarked
package dev.tachline.flink.types;

import org.jspecify.annotations.NullMarked;
