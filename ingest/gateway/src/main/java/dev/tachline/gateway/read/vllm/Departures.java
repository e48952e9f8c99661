package dev.tachline.gateway.read.vllm;

import dev.tachline.gateway.read.ReadOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Says where Tachline's figures for a run will differ from those that the tool printed. */
final class Departures {
  /** Past the error that a percentile may have anyway. */
  private static final double NOTICEABLE = 0.003;

  private final Run run;
  private final List<String> notes = new ArrayList<>();

  private Departures(Run run) {
    this.run = run;
  }

  static List<String> of(Run run, ReadOptions options) {
    var departures = new Departures(run);
    departures.ttft();
    departures.tpot();
    if (run.tool == Tool.SGLANG) {
      departures.sglang();
    }
    departures.failures();
    if (options.model() == null && run.text("model_id") == null) {
      departures.notes.add(
          "The run has no "
              + (run.tool == Tool.SGLANG ? "model in server_info" : "model_id")
              + ", so its model is unknown. --model names it.");
    }
    if (!run.hasQueueTimes() && run.arrays.queueTimes.size() > 0) {
      departures.notes.add(
          "queue_times was left out: it does not have one entry for each request.");
    }
    return departures.notes;
  }

  private void ttft() {
    double[] all =
        successes()
            .mapToDouble(i -> run.arrays.ttfts.get(i) * 1000)
            .filter(ms -> ms >= 0)
            .toArray();
    double[] known = Arrays.stream(all).filter(millis -> millis > 0).toArray();
    if (known.length == all.length) {
      return;
    }
    notes.add(
        "No token came for %s of the %s successful requests. %s averages in a TTFT of 0 for each (%s). "
                .formatted(all.length - known.length, all.length, run.tool.title, figures(all))
            + "Tachline leaves their TTFT and end-to-end time unknown"
            + (known.length == 0
                ? ", so it has no TTFT for this run."
                : " (" + figures(known) + " over the other " + known.length + ")."));
  }

  private void tpot() {
    double theirs = run.number("mean_tpot_ms");
    double ours =
        successes()
            .filter(i -> run.ttftMicros(i) != null && run.arrays.outputLens.get(i) >= 2)
            .mapToDouble(this::tpotMillis)
            .average()
            .orElse(Double.NaN);
    if (Math.abs(ours - theirs) > NOTICEABLE * theirs) {
      notes.add(
          "The file's mean TPOT is %s and Tachline's is %s.".formatted(millis(theirs), millis(ours))
              + (run.arrays.latencies.size() > 0
                  ? ""
                  : " "
                      + run.tool.title
                      + " timed each request to the end of its stream but did not save that"
                      + " time, so here a request ends at its last chunk."));
    }
  }

  private void sglang() {
    if (run.isUnstreamed()) {
      notes.add(
          "The run was not streamed. SGLang gives each whole latency as the TTFT; here it is the"
              + " end-to-end time, and TTFT is unknown.");
    }
    double gapMillis = successes().mapToDouble(run.arrays.gapSums::get).sum() * 1e3;
    compare(
        "ITL",
        run.number("mean_itl_ms"),
        gapMillis / successes().mapToDouble(run.arrays.gapCounts::get).sum(),
        "Under speculative decoding SGLang divides a gap among its chunk's tokens, but saves it whole.");
    compare(
        "end-to-end time",
        run.number("mean_e2e_latency_ms"),
        successes()
            .filter(i -> run.e2eMicros(i) != null)
            .mapToDouble(i -> run.knownMicros(i) / 1e3)
            .average()
            .orElse(Double.NaN),
        "SGLang times to the end of the stream but does not save that time, so here a request ends at its last chunk.");
  }

  private void compare(String metric, double theirs, double ours, String why) {
    if (Math.abs(ours - theirs) > NOTICEABLE * theirs) {
      notes.add(
          "The file's mean %s is %s and Tachline's is %s. %s"
              .formatted(metric, millis(theirs), millis(ours), why));
    }
  }

  private void failures() {
    long successes = successes().count();
    if (run.unstatedFailures() > 0) {
      notes.add(
          "Requests with neither a token nor an error text were counted as failed (%s of them), to agree with the run's completed."
              .formatted(run.unstatedFailures()));
    }
    long failed = IntStream.range(0, run.requests()).filter(i -> run.failure(i) != null).count();
    if (failed > 0) {
      notes.add(
          "%s of the %s requests failed. Tachline's request rate and input tokens include them; %s's cover only the %s that succeeded."
              .formatted(failed, run.requests(), run.tool.title, successes));
    }
  }

  private double tpotMillis(int request) {
    double decodeMillis = run.knownMicros(request) / 1e3 - run.arrays.ttfts.get(request) * 1e3;
    return decodeMillis / (run.arrays.outputLens.get(request) - 1);
  }

  private IntStream successes() {
    return IntStream.range(0, run.requests()).filter(i -> run.isSound(i) && run.failure(i) == null);
  }

  private static String figures(double[] millis) {
    double[] sorted = Arrays.stream(millis).sorted().toArray();
    double rank = 0.99 * (sorted.length - 1);
    double low = sorted[(int) Math.floor(rank)];
    double p99 = low + (sorted[(int) Math.ceil(rank)] - low) * (rank - Math.floor(rank));
    return "mean " + millis(Arrays.stream(sorted).sum() / sorted.length) + ", p99 " + millis(p99);
  }

  private static String millis(double value) {
    return String.format(Locale.ROOT, "%,.1f ms", value);
  }
}
