/** The configuration file on its way to the task managers. */
@NullMarked
package dev.tachline.flink.settings;

import org.jspecify.annotations.NullMarked;
