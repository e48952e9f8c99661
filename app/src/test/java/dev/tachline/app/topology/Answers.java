package dev.tachline.app.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.oracle.Published;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.sketch.Distribution;
import dev.tachline.core.summary.Count;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.UsagePart;
import dev.tachline.core.window.WindowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What an engine published, as sorted lines, less what depends on when and where it ran. */
public record Answers(
    List<String> requests,
    List<String> windows,
    List<String> usage,
    List<String> deadLetters,
    String tally) {

  public static Answers of(TestTopics engine) {
    Published out = engine.out;
    return new Answers(
        out.requests.stream()
            // A timeline holds arrays, whose text form says nothing.
            .map(
                record ->
                    record.withTimeline(List.of()).withStages(Map.of())
                        + " "
                        + new TreeMap<>(record.stagesMicros())
                        + record.timeline().stream()
                            .map(
                                run ->
                                    run.index()
                                        + "@"
                                        + run.timeMicros()
                                        + Arrays.toString(run.gapsMicros())
                                        + Arrays.toString(run.counts()))
                            .toList())
            .sorted()
            .toList(),
        windows(out),
        usage(out.usage),
        out.deadLetters.stream()
            .map(
                letter ->
                    "%s %s %s %s"
                        .formatted(
                            letter.fault(),
                            letter.requestId(),
                            // The reason for an event from the future quotes the clock.
                            letter.reason().replaceAll("20[2-8]\\d-\\d\\d-\\d\\dT[\\d:.]+Z", "NOW"),
                            Arrays.toString(letter.payload())))
            .sorted()
            .toList(),
        out.tally() + ", rerouted " + out.sum(Progress::rerouted));
  }

  public void assertSameAs(Answers expected) {
    assertThat(tally).isEqualTo(expected.tally);
    assertThat(deadLetters).containsExactlyElementsOf(expected.deadLetters);
    assertThat(requests).containsExactlyElementsOf(expected.requests);
    assertThat(windows).containsExactlyElementsOf(expected.windows);
    assertThat(usage).containsExactlyElementsOf(expected.usage);
  }

  private static List<String> windows(Published out) {
    Map<WindowKey, Summary> merged = new HashMap<>();
    out.windows.forEach(
        part -> merged.computeIfAbsent(part.key(), key -> new Summary()).merge(part.summary()));
    List<String> lines = new ArrayList<>();
    merged.forEach(
        (key, summary) -> {
          Map<String, Object> figures = new TreeMap<>();
          // What is open at a window's close depends on the moment of the run.
          Arrays.stream(Count.values())
              .filter(count -> count != Count.OPEN && summary.count(count) != 0)
              .forEach(count -> figures.put(count.key(), summary.count(count)));
          summary.latency().forEach((metric, samples) -> figures.put(metric.key(), text(samples)));
          summary
              .stages()
              .forEach((stage, samples) -> figures.put("stage " + stage, text(samples)));
          summary.missed().forEach((target, count) -> figures.put("missed " + target, count));
          summary
              .costs()
              .forEach((currency, sum) -> figures.put(currency, sum.stripTrailingZeros()));
          if (!figures.isEmpty()) {
            lines.add(key + " " + figures);
          }
        });
    return lines.stream().sorted().toList();
  }

  private static String text(Distribution samples) {
    return samples.count() == 0
        ? "none"
        : "%s to %s, sum %.2f, bins %s"
            .formatted(
                samples.minMicros(),
                samples.maxMicros(),
                samples.sumMicros(),
                samples.samplesByBin());
  }

  private static List<String> usage(List<UsagePart> parts) {
    Map<String, long[]> sums = new TreeMap<>();
    for (UsagePart part : parts) {
      var tokens = part.tokens();
      long[] more = {
        part.requests(),
        tokens.input(),
        tokens.cachedInput(),
        tokens.cacheWrite(),
        tokens.output(),
        tokens.reasoning()
      };
      long[] sum = sums.computeIfAbsent(part.key().toString(), key -> new long[more.length]);
      Arrays.setAll(sum, i -> sum[i] + more[i]);
    }
    return sums.entrySet().stream()
        .filter(sum -> Arrays.stream(sum.getValue()).anyMatch(figure -> figure != 0))
        .map(sum -> sum.getKey() + Arrays.toString(sum.getValue()))
        .toList();
  }
}
