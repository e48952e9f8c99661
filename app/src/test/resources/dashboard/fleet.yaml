# For its last three minutes, umbrella's long prompts stall acme's answers.
seed: 7
duration: 9m
models:
  - {name: llama-70b, nodes: 2, prefill: blocking, labels: {region: eu}}
tenants:
  - {name: acme, model: llama-70b, use_case: chat, rate: 1.5, input_tokens: 600, output_tokens: 100}
  - {name: umbrella, model: llama-70b, use_case: summaries, rate: 0.1, input_tokens: 800, output_tokens: 40}
incidents:
  - {cause: prefill_interference, at: 6m, for: 3m, tenant: umbrella, input_tokens: 20000, rate: 0.3}
