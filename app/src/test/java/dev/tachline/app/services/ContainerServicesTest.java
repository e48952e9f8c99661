package dev.tachline.app.services;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerServicesTest {
  @Test
  void withoutDockerEveryPartFailsItsTestAndSaysWhatToDo(@TempDir Path folder) {
    var noEngine = new IllegalStateException("Could not find a valid Docker environment.");
    Services services =
        new ContainerServices(
            () -> {
              throw noEngine;
            });

    for (ThrowingCallable part :
        List.<ThrowingCallable>of(
            services::kafka, services::registry, () -> services.newDatabase(folder))) {
      assertThatIllegalStateException()
          .isThrownBy(part)
          .withMessageContainingAll("needs a running Docker engine", "leave the profile out")
          .withCause(noEngine);
    }
  }
}
