{{- $settings := pick .Values.api "resources" "nodeSelector" "tolerations" "imageTag" }}
{{- $roles := list }}
{{- range list "ingest" "streams" "sinks" "api" }}
{{- if (index $.Values .).replicas }}{{ $roles = append $roles . }}{{ end }}
{{- end }}
{{- $pod := dict "root" . "settings" $settings "command" "check" "roles" $roles }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "tachline.metadata" (list . "check") | nindent 2 }}
  annotations:
    helm.sh/hook: test
spec:
  {{- include "tachline.placement" $pod | nindent 2 }}
  restartPolicy: Never
  securityContext: {{ toJson .Values.podSecurityContext }}
  containers:
    - {{ include "tachline.container" $pod | indent 6 | trim }}
  volumes:
    {{- include "tachline.volumes" . | nindent 4 }}
    - {name: data, emptyDir: {}}
