package dev.tachline.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzzes every parser. As it stands, each gets the same mutants every time. With {@code
 * -Dfuzz.seconds=N}, each gets mutants for a third of that time and Jazzer for the rest.
 */
@Tag("slow")
class FuzzTest {
  static final long SEED = Long.getLong("fuzz.seed", 1);
  static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);

  private static final int INPUTS = 500;

  static List<String> targets() {
    String only = System.getProperty("fuzz.only");
    return only == null ? Targets.names() : List.of(only.split(",", -1));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void anyInputIsReadOrRefusedAtABoundedCost(String name) throws Exception {
    Target target = Targets.named(name);
    Path folder = Targets.OUTPUT.resolve(name);

    SeededRun.Result seeded =
        new SeededRun(target, folder)
            .run(SEED, INPUTS, Duration.ofSeconds(SECONDS).dividedBy(3), SeededRun.HANG);
    long guided =
        SECONDS == 0
            ? 0
            : GuidedRun.run(
                name, target, SEED, "-max_total_time=" + (SECONDS - SECONDS / 3), folder);

    System.out.printf(
        "%s, seed %d: %d mutants, %d not refused; %d inputs from Jazzer%n",
        name, SEED, seeded.inputs(), seeded.accepted(), guided);
    assertThat(seeded.accepted()).as("mutants that got past the parser").isGreaterThan(INPUTS / 50);
  }
}
