/** Mergeable totals over requests, and the report made from them. */
@NullMarked
package dev.tachline.core.summary;

import org.jspecify.annotations.NullMarked;
