/** The Kafka Streams topology: thin processors around the core, and what it takes to run them. */
@NullMarked
package dev.tachline.streams;

import org.jspecify.annotations.NullMarked;
