package dev.tachline.gateway.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** A request's body, or the start of one: what it asks for, and how to make it ask for usage. */
public final class RequestBody {
  public static final int MAX_BYTES = 32 << 20;

  private static final String FINAL = "include_usage";
  private static final String RUNNING = "continuous_usage_stats";

  private final byte[] sent;
  private final Coding coding;
  private final byte[] plain;
  private final BodyScan scan;
  private final Call call;
  private final @Nullable JsonNode options;

  public RequestBody(Route route, byte[] sent, @Nullable String contentEncoding) {
    this.sent = sent;
    coding = Coding.of(contentEncoding);
    plain = coding.decodeStart(sent, MAX_BYTES);
    scan = new BodyScan(plain);
    long promptBytes = plain.length == 0 ? sent.length : scan.promptBytes;
    call =
        new Call(
            route,
            route.model() != null ? route.model() : scan.model,
            scan.stream,
            scan.choices,
            scan.prompts,
            (promptBytes + Call.BYTES_PER_TOKEN - 1) / Call.BYTES_PER_TOKEN,
            scan.echo ? scan.promptStart : null);
    boolean takesOptions = route.dialect() == Dialect.OPENAI && Boolean.TRUE.equals(scan.stream);
    options = takesOptions ? scan.options(plain) : null;
  }

  public Call call() {
    return call;
  }

  public boolean asksForUsage() {
    return options != null && options.path(FINAL).asBoolean();
  }

  /** The most, up to {@code wanted}, that would change this request. */
  public UsageAsk lacking(UsageAsk wanted) {
    if (options == null || wanted == UsageAsk.NOTHING) {
      return UsageAsk.NOTHING;
    }
    if (wanted == UsageAsk.RUNNING && !options.hasNonNull(RUNNING)) {
      return UsageAsk.RUNNING;
    }
    return asksForUsage() ? UsageAsk.NOTHING : UsageAsk.FINAL;
  }

  /** The body with that added. Every byte outside {@code stream_options} stays. */
  public byte[] asking(UsageAsk wanted) {
    UsageAsk ask = lacking(wanted);
    if (ask == UsageAsk.NOTHING) {
      return sent;
    }
    ObjectNode merged =
        options instanceof ObjectNode own ? own.deepCopy() : Json.MAPPER.createObjectNode();
    merged.put(FINAL, true);
    if (ask == UsageAsk.RUNNING) {
      merged.put(RUNNING, true);
    }
    boolean isNew = scan.optionsFrom < 0;
    int from = isNew ? scan.closingBrace : scan.optionsFrom;
    int to = isNew ? scan.closingBrace : scan.optionsTo;
    ByteArrayOutputStream body = new ByteArrayOutputStream(plain.length + 128);
    body.write(plain, 0, from);
    body.writeBytes(((isNew ? ",\"stream_options\":" : "") + merged).getBytes(UTF_8));
    body.write(plain, to, plain.length - to);
    return coding.encode(body.toByteArray());
  }
}
