/**
 * Faults against real processes, judged by an oracle. Nothing here imports a class of the product:
 * it is reached through its commands, routes and topics alone.
 */
@NullMarked
package dev.tachline.bench.faults;

import org.jspecify.annotations.NullMarked;
