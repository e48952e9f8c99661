window: 5s
billing: {time_zone: Europe/Berlin, issuer: Example, number_prefix: EX-}
retention:
  windows: 2d
  days: forever
  timelines: {stall: 500ms, sample: 0.05, max_chunks: 65536}
prometheus: {max_series: 200, max_age: 2m}
otlp:
  attributes: {tenant: app.customer, labels: {version: service.version}}
  services: [{name: "vllm-*", model: qwen, tenant: north}]
  client_spans: true
proxy:
  keys: [{key: "${KEY}", tenant: acme, use_case: chat}]
alerts:
  hung: {enabled: true, after: 10s, min_requests: 3, severity: page}
  silent: {after: 2m, retire_after: 1h}
  burn:
    min_bad: 10
    tenants: [acme]
    windows: [{long: 1h, short: 5m, factor: 14.4, severity: page}]
  ceilings:
    - p99 ttft > 1s for 2m
    - {rule: p95 stage.queue > 300ms for 5m, name: queue, by: [model, node], over: 1m}
  budgets: [{tenant: acme, monthly: 5000}]
  alertmanagers: ["http://127.0.0.1:9093"]
  webhooks: [{name: ops, url: "http://127.0.0.1:9094/a", format: slack, severities: [page]}]
kafka:
  partitions: 12
  replication: 3
  client: {security.protocol: SSL}
  streams: {num.standby.replicas: 1}
registry:
  basic.auth.user.info: ${LOGIN:-a:b}
broker: {fsync: false}
auth:
  keys:
    - {role: admin, key: "${KEY}"}
    - {role: tenant, tenant: acme, key: "a${KEY}"}
