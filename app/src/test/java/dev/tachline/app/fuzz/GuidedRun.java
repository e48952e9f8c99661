package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.code_intelligence.jazzer.sanitizers.Constants;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs Jazzer on one target, in a JVM of its own, since it rewrites classes and then exits. */
public final class GuidedRun {
  private static final int STARTING_MUTANTS = 200;
  private static final Pattern TOTAL = Pattern.compile("stat::number_of_executed_units: (\\d+)");
  private static Target chosen;

  private GuidedRun() {}

  /** Jazzer calls this once. */
  public static void fuzzerInitialize(String[] args) {
    chosen = args[0].equals(Planted.NAME) ? Planted.rareCrash() : Targets.named(args[0]);
  }

  /** Jazzer calls this with each input. */
  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    Trial.run(chosen, input);
  }

  /**
   * Returns how many inputs were tried. Those that reached new code stay in {@code folder} for the
   * next run, beside the log and any input that failed.
   *
   * @param limit libFuzzer's option for when to stop
   */
  static long run(String name, Target target, long seed, String limit, Path folder)
      throws IOException, InterruptedException {
    Path seeds = Files.createDirectories(folder.resolve("seeds"));
    Random random = new Random(~seed);
    for (int i = 0; i < target.seeds().size() + STARTING_MUTANTS; i++) {
      Files.write(
          seeds.resolve("input-" + i),
          i < target.seeds().size() ? target.seeds().get(i) : target.mutant(random));
    }
    Files.write(folder.resolve("words"), Extremes.dictionary());
    Files.createDirectories(folder.resolve("corpus"));
    Path log = folder.resolve("jazzer.log");
    Process jazzer =
        new ProcessBuilder(command(name, seed, limit))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int exitCode = jazzer.waitFor();
      String said = Files.readString(log, ISO_8859_1);
      Matcher total = TOTAL.matcher(said);
      if (exitCode != 0 || !total.find()) {
        int from = Math.max(said.indexOf("== Java Exception"), said.length() - 20_000);
        throw new AssertionError(
            "Jazzer left a failing input in " + folder + ":\n" + said.substring(Math.max(0, from)));
      }
      return Long.parseLong(total.group(1));
    } finally {
      jazzer.destroyForcibly();
    }
  }

  private static List<String> command(String name, long seed, String limit) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx512m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Djdk.attach.allowAttachSelf=true",
        "-Dtachline.root=" + System.getProperty("tachline.root"),
        "-cp",
        System.getProperty("java.class.path"),
        "com.code_intelligence.jazzer.Jazzer",
        "--target_class=" + GuidedRun.class.getName(),
        "--target_args=" + name,
        "--mutator_framework=false",
        "--instrumentation_includes=dev.tachline.**",
        "--custom_hook_includes=dev.tachline.**",
        "--disabled_hooks=" + sanitizers(),
        // libFuzzer takes 0 to mean a seed of its own choice.
        "-seed=" + (Math.floorMod(seed, Integer.MAX_VALUE - 1) + 1),
        "-dict=words",
        "-max_len=8192",
        "-timeout=60",
        "-print_final_stats=1",
        limit,
        "corpus",
        "seeds");
  }

  /** They look for injections, by steering inputs toward commands and hosts. A parser has none. */
  private static String sanitizers() {
    return String.join(File.pathSeparator, Constants.SANITIZER_HOOK_NAMES);
  }
}
