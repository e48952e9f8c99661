/** What the operator decides: SLOs, prices, timeouts and windows. */
@NullMarked
package dev.tachline.core.policy;

import org.jspecify.annotations.NullMarked;
