/** Times requests inside a JVM server or gateway, and sends the events to Tachline. */
@NullMarked
package dev.tachline.emitter;

import org.jspecify.annotations.NullMarked;
