# The data folder and the database were written with this, and with LOST=20s.
labels: [version]
window: 1m
timeouts: {lost: "${LOST:-10m}", incomplete: 2s}
slos: [{name: chat, targets: {ttft: 300ms}}]
prices:
  rules: [{name: list, per_million: {input: 2, cached_input: 1, output: 10}}]
billing: {issuer: Example, number_prefix: EX-}
retention: {requests: forever, timelines: {sample: 1}}
alerts:
  budgets: [{tenant: acme, monthly: 1}]
  ceilings: [{rule: p95 e2e > 100ms, min_requests: 1}]
kafka: {partitions: 2}
