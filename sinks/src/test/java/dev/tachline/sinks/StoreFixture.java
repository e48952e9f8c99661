package dev.tachline.sinks;

import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass on every database, with an empty store. */
@ParameterizedClass
@EnumSource(Engine.class)
public abstract class StoreFixture extends OpenStore {
  @Parameter protected Engine engine;

  @Override
  Engine engine() {
    return engine;
  }
}
