# One pod of each role, for a trial on a single broker.
config:
  kafka: {partitions: 4, replication: 1}

ingest: {replicas: 1}
streams:
  replicas: 1
  standbyReplicas: 0
  threads: 1
  resources: {requests: {cpu: 500m, memory: 2Gi}, limits: {memory: 2Gi}}
  storage: {size: 5Gi}
sinks: {replicas: 1}
api: {replicas: 1}
