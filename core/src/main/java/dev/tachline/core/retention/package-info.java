/** What the store keeps, and for how long. */
@NullMarked
package dev.tachline.core.retention;

import org.jspecify.annotations.NullMarked;
