/** A seeded discrete-event model of an inference fleet, which emits what real nodes would. */
@NullMarked
package dev.tachline.gateway.simulate;

import org.jspecify.annotations.NullMarked;
