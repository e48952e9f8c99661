/** Turns OpenTelemetry trace exports into events. */
@NullMarked
package dev.tachline.gateway.otlp;

import org.jspecify.annotations.NullMarked;
