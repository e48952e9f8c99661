# Every setting of the first release.
x-rates: &rates {input: 1.40, cached_input: 0.26, cache_write: 1.75, output: 4.40, reasoning: 5}
labels: [version, region]
slos:
  - name: chat
    match: {model: "llama-*", tenant: acme, use_case: chat, labels.tier: gold}
    targets: {ttft: 300ms, tpot: 500us, itl: 1.5s, e2e: 1h30m, stage.queue: 40ms}
    objective: 0.995
prices:
  currency: eur
  bill: [ok, error]
  rules:
    - name: list
      match: {labels: {tier: gold}}
      from: 2026-02-01T09:00:00+01:00
      per_million: *rates
      tiers:
        - above_input_tokens: 200000
          per_million: {<<: *rates, input: 2.80}
billing: {time_zone: Europe/Berlin, issuer: Example GmbH, number_prefix: EX-}
timeouts: {lost: 30m, incomplete: 45s, horizon: 2d}
window: 5s
retention:
  windows: 1d
  minutes: 7d
  hours: 100d
  days: 3000d
  requests: 60d
  dead_letters: 30d
  timelines: {stall: 1s, sample: 0.5, max_chunks: 1000}
prometheus: {max_series: 50, max_age: 5m}
otlp:
  client_spans: false
  attributes:
    model: app.model
    tenant: app.customer
    node: app.pod
    use_case: app.feature
    labels: {version: service.version}
  services:
    - {name: "vllm-*", model: qwen, tenant: north, node: gpu-1, use_case: batch}
proxy:
  keys:
    - {key: "${PROXY_KEY}", tenant: acme, use_case: chat}
alerts:
  burn:
    enabled: true
    windows: [{long: 2h, short: 10m, factor: 6, severity: ticket}]
    min_requests: 30
    min_bad: 15
    tenants: ["acme-*"]
  ceilings:
    - rule: p95 ttft > 2s for 3m
      name: slow-start
      match: {model: qwen}
      by: [node, tenant]
      over: 5m
      min_requests: 25
      severity: ticket
  hung: {enabled: false, after: 20s, min_requests: 5, severity: ticket}
  silent: {enabled: false, after: 4m, retire_after: 2h}
  budgets: [{tenant: acme, monthly: 5000, severity: page}]
  alertmanagers:
    - {url: "https://alerts.example.com", name: main, token: am-token, severities: [page]}
  webhooks:
    - url: https://chat.example.com/hook
      name: ops
      token: hook-token
      severities: [ticket]
      format: slack
      secret: a-secret-that-signs-each-call
kafka:
  topic_prefix: llm
  partitions: 12
  replication: 3
  client: {security.protocol: SSL}
  streams: {num.standby.replicas: 1}
registry:
  basic.auth.user.info: ${REGISTRY_LOGIN:-user:word}
broker: {fsync: true}
auth:
  keys:
    - {role: admin, key: "${file:ops.key}"}
    - {role: viewer, key: "sha256:2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae"}
    - {role: ingest, key: node-key}
    - {role: tenant, tenant: acme, key: acme-key}
