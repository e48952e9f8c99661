# The configuration of `tachline demo`. The prices are made up.
labels: [region]

slos:
  - name: chat
    match: {use_case: chat}
    targets: {ttft: 800ms, tpot: 50ms, itl: 400ms}
    objective: 0.97
  - name: search
    match: {use_case: search}
    targets: {ttft: 1s, e2e: 8s}
    objective: 0.95
  - name: code
    match: {use_case: code}
    targets: {ttft: 1s, tpot: 50ms}
    objective: 0.95
  - name: summaries
    match: {use_case: summaries}
    targets: {e2e: 30s}
    objective: 0.95

prices:
  currency: USD
  rules:
    - match: {model: llama-70b}
      per_million: {input: 1.40, cached_input: 0.26, output: 4.40}
    - match: {model: llama-8b}
      per_million: {input: 0.20, output: 0.60}
    - match: {model: qwen-coder}
      per_million: {input: 0.90, cached_input: 0.15, output: 3.20}
    - name: acme-contract
      match: {model: llama-70b, tenant: acme}
      per_million: {input: 1.10, cached_input: 0.20, output: 3.60}

billing:
  issuer: Tachline demo (simulated usage)

alerts:
  # Far shorter than a real fleet would use, so that an incident of minutes fires and resolves.
  burn:
    windows:
      - {long: 2m, short: 30s, factor: 4}
    min_requests: 10
    min_bad: 5
  budgets:
    - {tenant: hooli, monthly: 2000}
    - {tenant: "*", monthly: 5000}
