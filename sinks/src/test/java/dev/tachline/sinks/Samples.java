package dev.tachline.sinks;

import dev.tachline.core.audit.DeadLetter;
import dev.tachline.core.audit.Progress;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.event.Tally;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.Price;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.summary.GroupBy;
import dev.tachline.core.summary.Summary;
import dev.tachline.core.window.WindowKey;
import dev.tachline.core.window.WindowKey.Scope;
import dev.tachline.core.window.WindowPart;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Records for tests, and the shortest way to store them. */
public final class Samples {
  public static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");
  public static final long NOON_MICROS = Micros.of(NOON);
  public static final long WINDOW_MICROS = 10_000_000;
  public static final Identity ACME = identity("llama", "acme", "gpu-1", Map.of());
  public static final TokenCounts TOKENS = new TokenCounts(900, 100, 50, 4, 1);

  /**
   * With {@link #TOKENS}: 750 x 1.40 + 100 x 0.26 + 50 x 1.75 + 3 x 4.40 + 5 = 1181.7 millionths.
   */
  public static final Charge CHARGE = charge("1.40");

  private Samples() {}

  public static Charge charge(String inputRate) {
    Rates rates =
        new Rates(
            new BigDecimal(inputRate),
            new BigDecimal("0.26"),
            new BigDecimal("1.75"),
            new BigDecimal("4.40"),
            new BigDecimal("5"));
    return new Charge(true, new Price("list", 200L, "USD", rates));
  }

  public static Identity identity(
      String model, String tenant, String node, Map<String, String> labels) {
    return new Identity(model, tenant, node, null, labels, null, null);
  }

  public static RequestRecord request(
      String id, Identity identity, long finishMicros, long ttftMicros, Charge charge) {
    return new RequestRecord(
        id,
        0,
        identity,
        Status.OK,
        200,
        identity.parentId(),
        finishMicros - 900_000,
        finishMicros,
        finishMicros - 900_001,
        new Flags(true, false, false),
        TOKENS,
        3L,
        7,
        2,
        new Latency(ttftMicros, 900_000L, 33_333.25, 20_000L, 409_000L, 270_000L),
        Map.of("queue", 5_000L),
        List.of(
            new ChunkRun(
                0, finishMicros - 650_000, new long[] {20_000, 409_000}, new int[] {1, 0, 3}),
            new ChunkRun(5, null, new long[] {21_000}, null)),
        new Judgement("chat", Verdict.BAD, List.of("itl", "stage.queue")),
        charge);
  }

  public static RequestRecord request(String id) {
    return request(id, ACME, NOON_MICROS, 250_000, CHARGE);
  }

  /** A request with nothing that is optional. */
  public static RequestRecord bare(String id, Status status, int revision, long finishMicros) {
    return new RequestRecord(
        id,
        revision,
        identity("llama", "acme", null, Map.of()),
        status,
        null,
        null,
        null,
        finishMicros,
        finishMicros,
        new Flags(false, false, true),
        TokenCounts.ZERO,
        null,
        null,
        null,
        Latency.UNKNOWN,
        Map.of(),
        List.of(),
        new Judgement("chat", Verdict.BAD, List.of()),
        Charge.NONE);
  }

  /** The request's part in each scope. */
  public static List<WindowPart> parts(RequestRecord request) {
    Summary summary = new Summary();
    summary.add(request);
    return parts(request.identity(), request.finishMicros(), summary);
  }

  public static List<WindowPart> parts(Identity who, long timeMicros, Summary summary) {
    long start = timeMicros - timeMicros % WINDOW_MICROS;
    long end = start + WINDOW_MICROS;
    return List.of(
        new WindowPart(
            "t",
            false,
            new WindowKey(
                start,
                end,
                Scope.TENANT,
                who.model(),
                who.tenant(),
                who.useCase(),
                null,
                who.labels(),
                "chat"),
            summary),
        new WindowPart(
            "n",
            false,
            new WindowKey(
                start, end, Scope.NODE, who.model(), null, null, who.node(), who.labels(), "chat"),
            summary));
  }

  public static DeadLetter deadLetter(Fault fault, String reason, byte[] payload) {
    return new DeadLetter(
        "d",
        fault,
        reason,
        NOON_MICROS,
        "t.events",
        3,
        17,
        "run.jsonl:9",
        "r9",
        payload,
        payload.length + 1L);
  }

  /** The requests with their window parts. */
  static Batch batch(RequestRecord... requests) {
    Batch batch = new Batch();
    for (RequestRecord request : requests) {
      batch.requests.add(request);
      batch.windows.addAll(parts(request));
    }
    return batch;
  }

  static Batch progress(int partition, long clockMicros, long accepted) {
    Batch batch = new Batch();
    batch.progress.put(
        partition, new Progress(partition, clockMicros, new Tally(accepted, 2, 3), 4, 5, 6, 7));
    return batch;
  }

  public static SummaryQuery allTime(String groupBy) {
    return new SummaryQuery(null, null, GroupBy.parse(groupBy), Map.of());
  }
}
