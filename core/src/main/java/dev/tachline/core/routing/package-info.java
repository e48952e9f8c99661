/** The signal that latency-aware load balancers poll. */
@NullMarked
package dev.tachline.core.routing;

import org.jspecify.annotations.NullMarked;
