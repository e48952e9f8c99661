package dev.tachline.bench.faults;

import java.util.ArrayList;
import java.util.List;

/**
 * The comparison of one site's results with the oracle.
 *
 * @param records on the events topic, without heartbeats
 * @param poison those of them that must be rejected
 */
record Audit(
    Truth truth, long records, long poison, double worstPercentileError, List<String> differences) {
  /** Ends the traffic, lets the pipeline finish, and compares. */
  static Audit conclude(Site site, Traffic traffic, Watch watch) {
    Truth truth = traffic.finish();
    watch.untilSettled(traffic, truth);
    return of(site, truth);
  }

  static Audit of(Site site, Truth truth) {
    TopicReader topics = new TopicReader(site.brokers(), site.gateway().http());
    Input input = Input.read(topics);
    List<String> differences = new ArrayList<>(input.missing(truth));
    differences.addAll(TopicAudit.differences(topics, truth, input));
    ApiAudit api = new ApiAudit(site.apis().get(0).http(), truth);
    differences.addAll(api.differences(input));
    return new Audit(
        truth, input.records(), input.poison(), api.worstPercentileError(), differences);
  }

  long repeats() {
    return records - poison - truth.events();
  }
}
