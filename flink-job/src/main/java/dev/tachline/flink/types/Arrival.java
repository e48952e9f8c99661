package dev.tachline.flink.types;

import dev.tachline.core.join.Delivery;
import dev.tachline.core.join.Mark;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/** A record of the events topic, with the mark of a gateway that rejected it. */
public record Arrival(Delivery delivery, @Nullable Mark mark) {
  public static final TypeInformation<Arrival> TYPE =
      new ValueType<>(Arrival.class, new ArrivalSerializer());
}
