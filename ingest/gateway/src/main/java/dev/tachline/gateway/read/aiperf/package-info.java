/** Imports AIPerf's per-request export. */
@NullMarked
package dev.tachline.gateway.read.aiperf;

import org.jspecify.annotations.NullMarked;
