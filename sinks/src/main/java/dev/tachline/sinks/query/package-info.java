/** Searches of stored requests and dead letters, the same on every database. */
@NullMarked
package dev.tachline.sinks.query;

import org.jspecify.annotations.NullMarked;
