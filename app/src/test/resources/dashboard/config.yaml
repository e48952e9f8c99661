labels: [region]
slos:
  - name: chat
    match: {use_case: chat}
    targets: {ttft: 2s, itl: 400ms}
    objective: 0.99
prices:
  rules:
    - match: {model: "*"}
      per_million: {input: 1.40, output: 4.40}
alerts:
  burn:
    windows:
      - {long: 5m, short: 2m, factor: 4}
    min_requests: 10
    min_bad: 3
auth:
  keys:
    - {key: the-key-of-the-admin, role: admin}
    - {key: the-key-of-the-viewer, role: viewer}
    - {key: the-key-of-the-node, role: ingest}
    - {key: the-key-of-the-tenant, role: tenant, tenant: acme}
