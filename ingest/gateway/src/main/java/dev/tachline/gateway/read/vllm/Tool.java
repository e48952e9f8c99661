package dev.tachline.gateway.read.vllm;

/** The benchmarks that save a run as parallel arrays. */
enum Tool {
  VLLM("vLLM", "vllm-", "Run vllm bench serve again with --save-result --save-detailed."),
  SGLANG("SGLang", "sglang-", "Run sglang.bench_serving again with --output-details.");

  final String title;
  final String idPrefix;

  /** How to get a result that has the arrays. */
  final String advice;

  Tool(String title, String idPrefix, String advice) {
    this.title = title;
    this.idPrefix = idPrefix;
    this.advice = advice;
  }
}
