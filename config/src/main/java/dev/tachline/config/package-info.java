/** Reads the configuration file strictly, and reports all of its faults at once. */
@NullMarked
package dev.tachline.config;

import org.jspecify.annotations.NullMarked;
