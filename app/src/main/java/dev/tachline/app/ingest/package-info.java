/** The HTTP routes that take events. */
@NullMarked
package dev.tachline.app.ingest;

import org.jspecify.annotations.NullMarked;
