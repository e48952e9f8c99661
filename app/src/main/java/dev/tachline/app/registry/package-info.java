/** The embedded schema registry's HTTP face, as Confluent's clients expect it. */
@NullMarked
package dev.tachline.app.registry;

import org.jspecify.annotations.NullMarked;
