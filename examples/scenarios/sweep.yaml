# One node, for simulate --sweep.
duration: 30m
models:
  - {name: llama-70b, nodes: 1, max_queue: 100000}
tenants:
  - {name: acme, input_tokens: 1000, output_tokens: 250, patience: 1h}
