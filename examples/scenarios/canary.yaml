# Version v2 decodes more slowly. Find it with explain --compare labels.version=v1,v2.
models:
  - {name: llama-70b, nodes: 3, labels: {version: v1}}
  - {name: llama-70b, nodes: 1, labels: {version: v2}, costs: {step: 28ms}}
tenants:
  - {name: acme, rate: 3}
  - {name: globex, rate: 1}
