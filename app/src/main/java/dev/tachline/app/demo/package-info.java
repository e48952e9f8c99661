/** A server with a simulated fleet of its own, to look around in. */
@NullMarked
package dev.tachline.app.demo;

import org.jspecify.annotations.NullMarked;
