/** The compact binary form in which an engine saves its heap state and talks to itself. */
@NullMarked
package dev.tachline.core.state;

import org.jspecify.annotations.NullMarked;
