/** The fleet's windows as Prometheus counters and histograms. */
@NullMarked
package dev.tachline.sinks.prometheus;

import org.jspecify.annotations.NullMarked;
