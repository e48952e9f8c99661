# For the simulated fleet of compose.demo.yaml. The prices are made up.
slos:
  - {name: chat, match: {use_case: chat}, targets: {ttft: 800ms, itl: 400ms}, objective: 0.97}
  - {name: summaries, match: {use_case: summaries}, targets: {e2e: 30s}, objective: 0.95}
  - {name: others, targets: {ttft: 1s, tpot: 50ms}, objective: 0.95}

prices:
  rules:
    - {match: {model: "*-70b"}, per_million: {input: 1.40, cached_input: 0.26, output: 4.40}}
    - {name: small-models, per_million: {input: 0.20, output: 0.60}}

billing: {issuer: Tachline demo (simulated usage)}

alerts:
  alertmanagers: [http://alertmanager:9093]
  # Short enough for an incident of minutes to fire and resolve.
  burn: {windows: [{long: 2m, short: 30s, factor: 4}], min_requests: 10, min_bad: 5}
