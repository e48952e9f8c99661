package dev.tachline.gateway.read.vllm;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import java.io.IOException;
import java.util.Set;

/** One run of {@code sglang.bench_serving --output-details}. */
public final class SglangImporter implements Importer {
  /** Keys that vLLM does not write. */
  private static final Set<String> TELLING_KEYS =
      Set.of(
          "server_info",
          "total_output_tokens_retokenized",
          "mean_e2e_latency_ms",
          "sharegpt_output_len",
          "accept_length");

  @Override
  public String name() {
    return "SGLang result";
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    // vLLM's --metadata can add any key, but only vLLM writes tokenizer_id.
    return keys.stream().anyMatch(TELLING_KEYS::contains) && !keys.contains("tokenizer_id");
  }

  @Override
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    VllmImporter.readRun(Tool.SGLANG, parser, line, options, sink);
  }
}
