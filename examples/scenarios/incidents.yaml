# A fleet with one incident of each kind, ten minutes apart. See docs/simulator.md.
seed: 1
duration: 2h

models:
  - {name: llama-70b, nodes: 3, prefill: blocking, max_batch: 16}
  - name: llama-8b
    nodes: 2
    prefill: disaggregated
    max_batch: 8
    costs: {step: 7ms, per_request: 80us, per_1k_context: 15us, per_1k_prefill: 20ms}
  - {name: qwen-coder, nodes: 2, prefill: chunked, max_batch: 8, draft_tokens: 3}

tenants:
  - {name: acme, model: llama-70b, use_case: chat, rate: 2.5, input_tokens: 2500, prefix_tokens: 2048}
  - {name: globex, model: llama-70b, use_case: chat, rate: 1, input_tokens: 600, output_tokens: 200}
  - {name: umbrella, model: llama-70b, use_case: summaries, rate: 0.2}
  - {name: initech, model: llama-8b, use_case: search, rate: 1.5, input_tokens: 1200, stages: {retrieval: 80ms}}
  - {name: hooli, model: qwen-coder, use_case: code, rate: 2, arrivals: bursty, output_tokens: 80}

incidents:
  - {cause: traffic_up, at: 10m, for: 3m, tenant: acme, factor: 4}
  - {cause: capacity_down, at: 20m, for: 3m, model: llama-70b, share: 0.7}
  - {cause: longer_prompts, at: 30m, for: 3m, tenant: hooli, factor: 4}
  - {cause: cache_hits_down, at: 40m, for: 3m, tenant: acme, share: 0.9}
  - {cause: slow_decode, at: 50m, for: 3m, node: llama-70b-2, factor: 6}
  - {cause: prefill_interference, at: 60m, for: 3m, tenant: umbrella, input_tokens: 20000, rate: 0.2}
  - {cause: kv_transfer, at: 70m, for: 3m, model: llama-8b, factor: 50}
  - {cause: slow_stage, at: 80m, for: 3m, tenant: initech, stage: retrieval, delay: 1s}
  - {cause: errors, at: 90m, for: 3m, node: qwen-coder-1, share: 0.4}
  - {cause: hung_node, at: 100m, for: 3m, node: llama-70b-3}
  - {cause: dead_node, at: 110m, for: 3m, node: qwen-coder-2}
