/** Says why latency changed, from request records alone. */
@NullMarked
package dev.tachline.core.diagnosis;

import org.jspecify.annotations.NullMarked;
