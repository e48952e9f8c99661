/** Avro in the Confluent wire format, to and from the domain's types. */
@NullMarked
package dev.tachline.schemas.wire;

import org.jspecify.annotations.NullMarked;
