/** What the simulator is asked to run: a fleet, its traffic and its incidents. */
@NullMarked
package dev.tachline.core.scenario;

import org.jspecify.annotations.NullMarked;
