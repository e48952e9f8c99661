# A cluster with SASL, TLS, an Ingress and the Prometheus Operator.
image:
  repository: registry.example.com/tachline
  pullSecrets: [registry-login]

kafka: {brokers: "kafka-0.example.com:9093,kafka-1.example.com:9093"}
registry: {url: "https://schemas.example.com"}
database:
  url: jdbc:postgresql://db.example.com/tachline?user=tachline&sslmode=verify-full&sslrootcert=/etc/secrets/authority/ca.crt

secrets: [authority, kafka-login]
env:
  - name: REGISTRY_LOGIN
    valueFrom: {secretKeyRef: {name: registry-user, key: login}}

auth:
  keys:
    - {role: admin, entry: admin}
    - {role: ingest, entry: ingest}
    - {role: viewer, entry: viewer}
    - {role: tenant, tenant: acme, entry: acme}
tls: {secretName: tachline-tls}

config:
  kafka:
    client:
      security.protocol: SASL_SSL
      ssl.truststore.type: PEM
      ssl.truststore.location: /etc/secrets/authority/ca.crt
      sasl.mechanism: SCRAM-SHA-512
      sasl.jaas.config: >-
        org.apache.kafka.common.security.scram.ScramLoginModule required
        username="tachline" password="${file:/etc/secrets/kafka-login/password}";
  registry:
    basic.auth.user.info: ${REGISTRY_LOGIN}
  slos:
    - {name: chat, match: {use_case: chat}, targets: {ttft: 400ms, itl: 150ms}, objective: 0.995}
  prices:
    rules:
      - match: {model: "*"}
        from: 2026-01-01
        per_million: {input: 1.40, cached_input: 0.0000005, output: 4.40}
        tiers: [{above_input_tokens: 1000000, per_million: {input: 2.80, output: 6.60}}]
  alerts:
    # Every member of the cluster, and not its Service.
    alertmanagers:
      - http://alertmanager-main-0.alertmanager-operated.monitoring.svc:9093
      - http://alertmanager-main-1.alertmanager-operated.monitoring.svc:9093

streams:
  storage: {size: 100Gi, className: ssd}
  nodeSelector: {pool: stateful}
  tolerations: [{key: stateful, operator: Exists}]
api:
  args: [--query-timeout=60]

ingress:
  host: tachline.example.com
  className: nginx
  tlsSecretName: tachline-public-tls
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: HTTPS
    nginx.ingress.kubernetes.io/proxy-body-size: "0"

monitoring:
  podMonitors: true
  rules: true
  dashboards: true
  labels: {release: kube-prometheus-stack}
