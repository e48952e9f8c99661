/** What both engines do with Kafka: set up the topics, keep their clock going, read and publish. */
@NullMarked
package dev.tachline.topics;

import org.jspecify.annotations.NullMarked;
