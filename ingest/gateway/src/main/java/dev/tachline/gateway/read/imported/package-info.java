/** What importers share: reading a record, holding a run, and retelling it as events. */
@NullMarked
package dev.tachline.gateway.read.imported;

import org.jspecify.annotations.NullMarked;
