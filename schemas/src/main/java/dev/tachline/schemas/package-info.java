/** Names on Kafka: topics and record headers. */
@NullMarked
package dev.tachline.schemas;

import org.jspecify.annotations.NullMarked;
