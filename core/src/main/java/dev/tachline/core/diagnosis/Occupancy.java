package dev.tachline.core.diagnosis;

import dev.tachline.core.event.Status;
import java.util.Arrays;
import java.util.List;

/**
 * Works out what else a node was doing while each request decoded. Without node names, the whole
 * fleet stands in for the node.
 */
final class Occupancy {
  private final long[] times;

  // Running totals, up to each of the times.
  private final double[] decoders;
  private final double[] decoderMicros;
  private final double[] contextMicros;
  private final double[] prefillTokens;

  private Occupancy(List<Observation> requests) {
    times =
        requests.stream()
            .flatMapToLong(
                each -> Arrays.stream(new long[] {each.firstTokenMicros(), each.finishMicros}))
            .sorted()
            .distinct()
            .toArray();
    decoders = new double[times.length];
    decoderMicros = new double[times.length];
    contextMicros = new double[times.length];
    prefillTokens = new double[times.length];
    double[] context = new double[times.length];
    for (Observation request : requests) {
      int from = indexOf(request.firstTokenMicros());
      int to = indexOf(request.finishMicros);
      double input = Double.isNaN(request.inputTokens) ? 0 : request.inputTokens;
      decoders[from]++;
      decoders[to]--;
      context[from] += input;
      context[to] -= input;
      prefillTokens[from] +=
          Double.isNaN(request.uncachedTokens()) ? input : request.uncachedTokens();
    }
    for (int i = 1; i < times.length; i++) {
      double micros = (double) (times[i] - times[i - 1]);
      decoderMicros[i] = decoderMicros[i - 1] + decoders[i - 1] * micros;
      contextMicros[i] = contextMicros[i - 1] + context[i - 1] * micros;
      decoders[i] += decoders[i - 1];
      context[i] += context[i - 1];
      prefillTokens[i] += prefillTokens[i - 1];
    }
  }

  static void measure(List<Observation> requests) {
    List<Observation> decoded =
        requests.stream()
            .filter(
                each ->
                    (each.hasFirstToken() || each.status == Status.OK)
                        && each.finishMicros > each.firstTokenMicros())
            .toList();
    for (List<Observation> onNode : Dimension.NODE.group(decoded).values()) {
      onNode.forEach(new Occupancy(onNode)::describe);
    }
  }

  private void describe(Observation request) {
    int from = indexOf(request.firstTokenMicros());
    int to = indexOf(request.finishMicros);
    double micros = (double) (times[to] - times[from]);
    request.decodersAtFirstToken = decoders[from];
    request.meanDecoders = (decoderMicros[to] - decoderMicros[from]) / micros;
    request.meanContextTokens = (contextMicros[to] - contextMicros[from]) / micros;
    request.prefillTokensPerToken =
        (prefillTokens[to] - prefillTokens[from]) / Math.max(1, request.outputTokens);
  }

  private int indexOf(long timeMicros) {
    return Arrays.binarySearch(times, timeMicros);
  }
}
