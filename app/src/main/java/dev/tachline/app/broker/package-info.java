/** A single-node Kafka broker inside this process. */
@NullMarked
package dev.tachline.app.broker;

import org.jspecify.annotations.NullMarked;
