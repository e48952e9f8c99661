# The fleet of `tachline demo`, which sets the duration itself. See docs/simulator.md.
seed: 7
routing: round_robin

models:
  - {name: llama-70b, nodes: 2, prefill: blocking, max_batch: 16, labels: {region: us-east}}
  - {name: llama-70b, nodes: 1, prefill: blocking, max_batch: 16, labels: {region: eu-west}}
  - name: llama-8b
    nodes: 2
    prefill: disaggregated
    max_batch: 2
    labels: {region: us-east}
    costs: {step: 12ms, per_request: 80us, per_1k_context: 15us, per_1k_prefill: 20ms}
  - {name: qwen-coder, nodes: 2, prefill: chunked, max_batch: 12, labels: {region: eu-west}}

tenants:
  - {name: acme, model: llama-70b, use_case: chat, rate: 0.4, input_tokens: 2500, prefix_tokens: 2048, output_tokens: 200}
  - {name: globex, model: llama-70b, use_case: chat, rate: 0.2, input_tokens: 600, output_tokens: 260}
  - {name: umbrella, model: llama-70b, use_case: summaries, rate: 0.04, input_tokens: 1500, output_tokens: 100}
  - {name: initech, model: llama-8b, use_case: search, rate: 0.3, input_tokens: 1200, output_tokens: 110, stages: {retrieval: 60ms}}
  - {name: hooli, model: qwen-coder, use_case: code, rate: 0.6, input_tokens: 1400, output_tokens: 60}
  - {name: acme, model: qwen-coder, use_case: code, rate: 0.3, input_tokens: 900, output_tokens: 60}

# The times are those of the history, which ends in a calm. Live, the first one comes at once.
incidents:
  - {cause: slow_decode, at: 7m, for: 4m, every: 45m, node: qwen-coder-2, factor: 4}
  - {cause: prefill_interference, at: 22m, for: 4m, every: 45m, tenant: umbrella, input_tokens: 24000, rate: 0.35}
  - {cause: traffic_up, at: 36m, for: 3m, every: 45m, tenant: initech, factor: 8}
