labels: [version]
timeouts: {lost: 9s, incomplete: 6s}
slos:
  - name: chat
    match: {use_case: chat, labels.version: "v*"}
    targets: {ttft: 300ms, tpot: 50ms, itl: 100ms, e2e: 20s, stage.queue: 1ms}
    objective: 0.99
prices:
  currency: USD
  rules:
    - match: {model: "llama*"}
      from: 1970-01-01T00:00:00Z
      per_million: &rates {input: 1.40, cached_input: 0.26, cache_write: 1.75, output: 4.40}
      tiers:
        - above_input_tokens: 2000
          per_million: {<<: *rates, output: 6.60}
