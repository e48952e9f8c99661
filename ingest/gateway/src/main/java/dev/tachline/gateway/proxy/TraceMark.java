package dev.tachline.gateway.proxy;

import io.vertx.core.MultiMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The W3C trace context for the upstream. An engine copies it to its span, by which the pipeline
 * knows that the proxy has already counted the request.
 */
record TraceMark(String traceId, String traceparent, String tracestate) {
  private static final String PARENT = "traceparent";
  private static final String STATE = "tracestate";
  private static final String MEMBER_NAME = "tachline";
  private static final int MAX_MEMBERS = 32;
  private static final int SAMPLED = 1;
  private static final Pattern VALID_PARENT =
      Pattern.compile(
          "(?!ff)(?!00-.{53})[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})"
              + "-([0-9a-f]{2})(?:-.*)?");
  private static final Pattern VALID_MEMBER =
      Pattern.compile(
          "([a-z][a-z0-9_*/-]{0,255}|[a-z0-9][a-z0-9_*/-]{0,240}@[a-z][a-z0-9_*/-]{0,13})"
              + "=[ -~&&[^,=]]{1,256}");

  static TraceMark of(String requestId, MultiMap headers) {
    String mark = MEMBER_NAME + "=" + requestId;
    List<String> parents = headers.getAll(PARENT);
    Matcher parent = VALID_PARENT.matcher(parents.size() == 1 ? parents.get(0).strip() : "");
    if (!parent.matches()) {
      String traceId = randomId() + randomId();
      return new TraceMark(traceId, traceparent(traceId, randomId(), SAMPLED), mark);
    }
    // Engines drop the whole list for one bad or repeated member.
    Map<String, String> members = new LinkedHashMap<>(Map.of(MEMBER_NAME, mark));
    for (String member : String.join(",", headers.getAll(STATE)).split(",", -1)) {
      Matcher valid = VALID_MEMBER.matcher(member.strip());
      if (members.size() < MAX_MEMBERS && valid.matches()) {
        members.putIfAbsent(valid.group(1), valid.group());
      }
    }
    int flags = Integer.parseInt(parent.group(3), 16);
    return new TraceMark(
        parent.group(1),
        traceparent(parent.group(1), parent.group(2), flags),
        String.join(",", members.values()));
  }

  void writeTo(MultiMap headers) {
    headers.set(PARENT, traceparent).set(STATE, tracestate);
  }

  private static String traceparent(String traceId, String spanId, int flags) {
    return "00-" + traceId + "-" + spanId + "-" + HexFormat.of().toHexDigits((byte) flags);
  }

  private static String randomId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE));
  }
}
