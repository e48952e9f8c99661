package dev.tachline.bench.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** The bytes of a chat completion as vLLM streams it. Made once, so that sending them is cheap. */
final class Transcript {
  static final int MAX_TOKENS = 1024;
  static final int PROMPT_TOKENS = 1000;

  private static final List<String> WORDS =
      List.of(" The", " latency", " of", " a", " caf\u00e9", ",", " \\\"stream\\\"", ".\\n\\n");
  private static final String EVENT =
      "data: {\"id\":\"chatcmpl-9f3c1b7e5a2d4c68b0e1f7a3d5c92e41\",\"object\":\"chat.completion.chunk\","
          + "\"created\":1767225600,\"model\":\"meta-llama/Llama-3.3-70B-Instruct\",\"choices\":[%s]%s}\n\n";
  private static final String DONE = "data: [DONE]\n\n";

  static final Transcript PLAIN = new Transcript(false);

  /** The reply to a request with {@code continuous_usage_stats}. */
  static final Transcript WITH_USAGE = new Transcript(true);

  private final boolean withUsage;
  private final byte[][] tokens = new byte[MAX_TOKENS][];
  private final byte[][] framedTokens = new byte[MAX_TOKENS][];

  private Transcript(boolean withUsage) {
    this.withUsage = withUsage;
    String role = event("\"role\":\"assistant\",\"content\":\"\"", "null", 0);
    for (int i = 0; i < MAX_TOKENS; i++) {
      String token = event("\"content\":\"" + WORDS.get(i % WORDS.size()) + "\"", "null", i + 1);
      tokens[i] = (i == 0 ? role + token : token).getBytes(UTF_8);
      framedTokens[i] = ((i == 0 ? framed(role) : "") + framed(token)).getBytes(UTF_8);
    }
  }

  /** The first token comes after an event that only names the role. */
  byte[] token(int index) {
    return tokens[index];
  }

  byte[] framedToken(int index) {
    return framedTokens[index];
  }

  /** What the caller must get after the tokens. It did not ask for the usage event. */
  byte[] ending(int length) {
    return (stop(length) + DONE).getBytes(UTF_8);
  }

  byte[] framedEnding(int length) {
    String usage = withUsage ? framed(String.format(EVENT, "", usage(length))) : "";
    return (framed(stop(length)) + usage + framed(DONE) + framed("")).getBytes(UTF_8);
  }

  private String stop(int length) {
    return event("\"content\":\"\"", "\"stop\"", length);
  }

  private String event(String delta, String reason, int soFar) {
    String choice =
        "{\"index\":0,\"delta\":{"
            + delta
            + "},\"logprobs\":null,\"finish_reason\":"
            + reason
            + "}";
    return String.format(EVENT, choice, withUsage ? usage(soFar) : "");
  }

  private static String usage(int soFar) {
    return ",\"usage\":{\"prompt_tokens\":"
        + PROMPT_TOKENS
        + ",\"total_tokens\":"
        + (PROMPT_TOKENS + soFar)
        + ",\"completion_tokens\":"
        + soFar
        + "}";
  }

  /** As one piece of HTTP's chunked coding. */
  private static String framed(String text) {
    return Integer.toHexString(text.getBytes(UTF_8).length) + "\r\n" + text + "\r\n";
  }
}
