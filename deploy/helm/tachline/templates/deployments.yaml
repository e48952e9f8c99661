{{- range $role := list "ingest" "sinks" "api" }}
{{- $component := list $ $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "tachline.metadata" $component | nindent 2 }}
spec:
  replicas: {{ (index $.Values $role).replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "tachline.selector" $component | nindent 6 }}
  template:
    {{- include "tachline.rolePod" $component | nindent 4 }}
---
{{ include "tachline.disruptionBudget" $component }}
{{- end }}
