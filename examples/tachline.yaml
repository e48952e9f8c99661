# Two of the example requests have the same TPOT. Only the ceiling on the longest gap tells them apart.
slos:
  - name: chat
    match: {use_case: chat}
    targets: {ttft: 300ms, tpot: 50ms, itl: 100ms}
prices:
  rules:
    - match: {model: "llama-*"}
      per_million: {input: 0.90, cached_input: 0.20, output: 3.00}
