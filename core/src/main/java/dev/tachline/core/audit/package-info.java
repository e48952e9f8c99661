/** What accounts for every event: dead letters, and each partition's running totals. */
@NullMarked
package dev.tachline.core.audit;

import org.jspecify.annotations.NullMarked;
