package dev.tachline.core.assembly;

import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.state.ChargeState;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a closed request. A complete one needs only the time. Any other keeps its
 * pieces, to tell a repeat from a late piece, and a lost one what it takes to retract its record.
 *
 * @param closedAtMicros in running time
 * @param pieces null for a complete request
 * @param lost null unless the request was lost
 */
record ClosedEntry(long closedAtMicros, @Nullable OpenRequest pieces, @Nullable Lost lost) {

  /** The parts of a lost record that depend on the policy of the day. */
  record Lost(int revision, String slo, Charge charge) {}

  static byte[] encode(long closedAtMicros, OpenRequest request, RequestRecord record) {
    StateWriter out = new StateWriter();
    out.number(closedAtMicros);
    if (out.flag(!request.isComplete())) {
      Pieces.writeAll(out, request);
    }
    if (out.flag(record.status() == Status.LOST)) {
      out.number(record.revision());
      out.text(record.judgement().slo());
      ChargeState.write(out, record.charge());
    }
    return out.toBytes();
  }

  static long closedAtMicros(byte[] entry) {
    return new StateReader(entry).number();
  }

  static ClosedEntry decode(String requestId, byte[] entry) {
    StateReader in = new StateReader(entry);
    long closedAtMicros = in.number();
    OpenRequest pieces = null;
    if (in.flag()) {
      pieces = new OpenRequest(requestId);
      Pieces.readInto(pieces, in);
    }
    return new ClosedEntry(
        closedAtMicros,
        pieces,
        in.flag() ? new Lost(in.integer(), in.text(), ChargeState.read(in)) : null);
  }

  /** The lost record as it was published, even if SLOs or prices have changed since. */
  RequestRecord lostRecord(Policy policy) {
    Lost published = requireNonNull(lost);
    RequestRecord record = Finisher.finish(requireNonNull(pieces), published.revision(), policy);
    return record.with(
        new Judgement(published.slo(), record.judgement().verdict(), List.of()),
        published.charge());
  }
}
