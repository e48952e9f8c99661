package dev.tachline.gateway.otlp;

import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.gateway.read.ReadOptions;
import dev.tachline.gateway.read.Rejection;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The spans of one export. They wait until all of it is decoded, so that a broken export is not
 * half counted, and so that nested spans can be told from separate ones.
 */
public final class TraceExport {
  private static final int MAX_GENERATIONS = 100_000;
  private static final int MAX_LINKS = 200_000;
  private static final int MAX_DEPTH = 32;
  private static final int LINK_BYTES = 240;

  /**
   * Spans take several times their size as objects, and a server reads two large exports at once.
   */
  private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 6;

  /** Each rejected span repeats its resource, which the export has only once. */
  private static final long MAX_REJECTED_BYTES = 4 << 20;

  final Attributes attributes;
  private final ReadOptions options;
  private final List<Span> generations = new ArrayList<>();
  private final Map<String, String> parents = new HashMap<>();
  private long spans;
  private long heldBytes;
  private long rejectedBytes;
  private Map<String, String> lastResource = Map.of();

  /** Takes what an export's spans come to. */
  public interface Taker {
    void event(Event event, long line) throws IOException;

    /** Its bytes hold only the attributes that are read. */
    void rejected(Rejection rejection) throws IOException;
  }

  public TraceExport(ReadOptions options) {
    this.options = options;
    this.attributes = new Attributes(options.spans());
  }

  /** Throws {@link InvalidEventException} if the bytes are not an export request. */
  public void readProtobuf(InputStream in) throws IOException {
    new ProtobufSpans(this, in).read();
  }

  /** The same for JSON, which may hold several exports. */
  public void readJson(InputStream in) throws IOException {
    JsonSpans.readAll(this, in);
  }

  @SuppressWarnings("ReferenceEquality") // Spans of one resource share its map.
  void add(Span span) {
    spans++;
    if (!span.parentSpanId.isEmpty() && parents.size() < MAX_LINKS) {
      parents.put(span.traceId + span.spanId, span.traceId + span.parentSpanId);
      hold(LINK_BYTES);
    }
    if (!SpanKinds.isGeneration(span)
        || (SpanKinds.isClient(span) && !options.spans().clientSpans())) {
      return;
    }
    if (generations.size() == MAX_GENERATIONS) {
      throw new InvalidEventException(
          Fault.TOO_LARGE,
          "The export has over "
              + MAX_GENERATIONS
              + " LLM spans. None was counted. Export smaller batches.");
    }
    generations.add(span);
    hold(span.weightBytes());
    if (span.resource != lastResource) {
      // A resource is complete only once its last span has come.
      hold(Span.weightBytes(lastResource));
      lastResource = span.resource;
    }
  }

  private void hold(long bytes) {
    heldBytes += bytes;
    if (heldBytes > MAX_HELD_BYTES) {
      throw new InvalidEventException(
          Fault.TOO_LARGE,
          "The export's first "
              + spans
              + " spans take over a sixth of this process's heap. None was counted. Export smaller batches.");
    }
  }

  /** Gives each generation's event or rejection, and returns how many spans gave neither. */
  public long tell(Taker taker) throws IOException {
    Map<String, Span> byId = new HashMap<>();
    generations.forEach(span -> byId.put(span.traceId + span.spanId, span));
    List<List<Span>> chains = generations.stream().map(span -> withEnclosing(span, byId)).toList();
    Set<String> enclosing = new HashSet<>();
    for (List<Span> chain : chains) {
      chain.stream().skip(1).forEach(outer -> enclosing.add(outer.traceId + outer.spanId));
    }
    var names = new SpanNames(options);
    long ignored = spans;
    for (List<Span> chain : chains) {
      Span span = chain.get(0);
      boolean repeatsAnother = enclosing.contains(span.traceId + span.spanId);
      ignored -= !repeatsAnother && tell(chain, names, taker) ? 1 : 0;
    }
    return ignored;
  }

  private boolean tell(List<Span> chain, SpanNames names, Taker taker) throws IOException {
    Span span = chain.get(0);
    try {
      var figures = new SpanFigures(span);
      String proxied = SpanKinds.proxyRequestId(span);
      Event event = proxied != null ? figures.stagesFor(proxied) : figures.request(names.of(chain));
      if (event == null) {
        return false;
      }
      if (options.endedAt() == null) {
        event.requireNotAheadOf(options.clockMicros().getAsLong());
      }
      taker.event(event, span.line);
    } catch (InvalidEventException e) {
      byte[] kept = rejectedBytes < MAX_REJECTED_BYTES ? span.toJson() : new byte[0];
      rejectedBytes += kept.length;
      String reason =
          "Span " + (span.spanId.isEmpty() ? "with no id" : span.spanId) + ": " + e.reason();
      taker.rejected(new Rejection(span.line, e.fault(), reason, kept, kept.length));
    }
    return true;
  }

  /** The span, and then the ancestors that repeat it, nearest first. */
  private List<Span> withEnclosing(Span span, Map<String, Span> byId) {
    List<Span> chain = new ArrayList<>(List.of(span));
    String own = span.traceId + span.spanId;
    String id = parents.get(own);
    for (int depth = 0; id != null && depth < MAX_DEPTH; depth++, id = parents.get(id)) {
      if (id.equals(own)) {
        // Spans that enclose each other would all be left out.
        return List.of(span);
      }
      Span outer = byId.get(id);
      if (outer != null && SpanKinds.repeats(outer, span)) {
        chain.add(outer);
      }
    }
    return chain;
  }
}
