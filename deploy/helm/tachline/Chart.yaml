apiVersion: v2
name: tachline
description: Latency, goodput and cost analytics for LLM inference fleets
type: application
version: 0.1.0
appVersion: 0.1.0
# For sidecar containers and the sleep hook.
kubeVersion: ">=1.30.0-0"
