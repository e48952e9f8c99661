{{- $streams := .Values.streams }}
{{- $component := list . "streams" }}
{{- if and $streams.replicas (le (int $streams.replicas) (int $streams.standbyReplicas)) }}
{{- fail (printf "streams.replicas (%v) must be more than streams.standbyReplicas (%v), since each standby needs a pod of its own." $streams.replicas $streams.standbyReplicas) }}
{{- end }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "tachline.metadata" $component | nindent 2 }}
spec:
  replicas: {{ $streams.replicas }}
  serviceName: {{ include "tachline.name" . }}-streams
  {{- /* Started one by one, the first pod would restore the state of them all. */}}
  podManagementPolicy: Parallel
  {{- /* Time for the standbys to catch up before an update takes the next pod. */}}
  minReadySeconds: 30
  selector:
    matchLabels:
      {{- include "tachline.selector" $component | nindent 6 }}
  template:
    {{- include "tachline.rolePod" $component | nindent 4 }}
  {{- /* The volume also holds the id with which a restarted pod takes its old place in the group. */}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $streams.storage.className }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: {storage: {{ $streams.storage.size | quote }}}
---
{{ include "tachline.disruptionBudget" $component }}
