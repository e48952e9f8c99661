# The chart installs Tachline alone, and holds no secret. See docs/deploy.md.

# No image is published. Build deploy/Dockerfile and push it to a registry of your own.
image:
  repository: tachline
  # Default: the chart's appVersion. May end in @sha256:DIGEST.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

kafka:
  brokers: kafka:9092
registry:
  url: http://schema-registry:8081
database:
  url: jdbc:postgresql://postgres:5432/tachline?user=tachline
  # Only the sinks and api roles get it. Set it to null where the database asks for no password.
  passwordSecret: {name: tachline-database, key: password}

auth:
  # Each key is an entry of this Secret. Running pods follow a change, and deleting an entry revokes its key.
  secretName: tachline-keys
  # The proxy uses the first key of the role ingest, and Prometheus the first viewer, so those two
  # cannot be hashes. A tenant's is {role: tenant, tenant: acme, entry: acme}.
  keys:
    - {role: admin, entry: admin}
    - {role: ingest, entry: ingest}
    - {role: viewer, entry: viewer}

tls:
  # A Secret with tls.crt, tls.key and ca.crt makes every role speak HTTPS. The certificate must name
  # the ingest and api Services as NAME.NAMESPACE.svc. Restart the pods after a renewal.
  secretName: ""

# Tachline's configuration file, without auth. A change to slos, prices.rules or prices.bill applies
# without a restart, and any other restarts the pods. Helm rounds a number of over 15 digits, so quote those.
config:
  kafka:
    topic_prefix: tachline
    # Each streams thread takes at least one. To add more later, follow docs/partitions.md.
    partitions: 12
    replication: 3

# Secrets to mount in every role, for ${file:/etc/secrets/NAME/ENTRY} in config and for key stores.
secrets: []
# Environment variables of every role, as in a pod.
env: []
serviceAccountName: ""

# Every role also takes args (more options of serve), imageTag (to upgrade one role first),
# javaOpts, nodeSelector, tolerations, affinity, priorityClassName, podLabels and podAnnotations.
# The heap is half of the memory limit. A role with 0 replicas runs nothing.
ingest:
  replicas: 2
  resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 1Gi}}
streams:
  replicas: 3
  # Copies of the state on other pods, which take over without replaying it from Kafka.
  standbyReplicas: 1
  threads: 2
  resources: {requests: {cpu: "2", memory: 4Gi}, limits: {memory: 4Gi}}
  storage: {size: 20Gi, className: ""}
sinks:
  # Writes take turns, so the second is a standby and adds no speed.
  replicas: 2
  resources: {requests: {cpu: "1", memory: 2Gi}, limits: {memory: 2Gi}}
api:
  replicas: 2
  resources: {requests: {cpu: 500m, memory: 2Gi}, limits: {memory: 2Gi}}

# Where the platform chooses the user, as OpenShift does, set the three numbers to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

# Sends /v1 to the ingest role, and all else to the api role.
ingress:
  host: ""
  className: ""
  tlsSecretName: ""
  annotations: {}

monitoring:
  # PodMonitors and a PrometheusRule, for the Prometheus Operator.
  podMonitors: false
  # Needs the operator 0.88 or later. With an older one, turn them on in Prometheus itself.
  nativeHistograms: true
  # The rules and dashboards cover every pipeline, so install them with one release only.
  rules: false
  # A ConfigMap with the label that Grafana's sidecar looks for.
  dashboards: false
  # Whatever your Prometheus selects these objects by.
  labels: {}

vllm:
  # A Deployment and a Service for each, with the proxy as a sidecar. See examples/vllm.yaml.
  servers: {}
  # A server may replace any of these, and also takes the scheduling settings of a role.
  defaults:
    image: vllm/vllm-openai:v0.34.0
    replicas: 1
    args: []
    env: []
    resources: {limits: {nvidia.com/gpu: 1}}
    # The volume of its home folder, where weights and compiled kernels are kept.
    home: {emptyDir: {}}
    # This needs no spare GPU, but a server with one replica is down during an update.
    strategy: {rollingUpdate: {maxUnavailable: 1, maxSurge: 0}}
    startupSeconds: 1800
    # How long open answers may go on once a pod is to stop.
    drainSeconds: 60
    # The image's own unprivileged user.
    podSecurityContext:
      runAsNonRoot: true
      runAsUser: 2000
      runAsGroup: 0
      fsGroup: 2000
      fsGroupChangePolicy: OnRootMismatch
      seccompProfile: {type: RuntimeDefault}

proxy:
  # Set it, or each upgrade of Tachline restarts the servers. Default: image.tag.
  imageTag: ""
  # More options, such as --label=region=eu.
  args: []
  # Holds events while the pipeline is away, for as long as the pod lives.
  spoolMebibytes: 1024
  resources: {requests: {cpu: "1", memory: 768Mi}, limits: {memory: 768Mi}}
  # Callers' API keys, as {tenant: acme, useCase: chat, entry: acme} with the entries in this Secret.
  # With none, the header X-Tenant-Id is believed.
  tenantKeysSecretName: tachline-tenant-keys
  tenantKeys: []
