package dev.tachline.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  @Test
  void runsToItsEnd() throws InterruptedException {
    Vertx vertx = Vertx.vertx();
    try {
      assertThat(Rehearsal.run(vertx)).isTrue();
    } finally {
      vertx.close().await();
    }
  }
}
