{{- if hasKey .Values.config "auth" }}
{{- fail "config.auth would put keys in a ConfigMap. List them under auth.keys, and keep them in the Secret." }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "tachline.metadata" (list . "config") | nindent 2 }}
data:
  tachline.yaml: |
    {{- include "tachline.config" . | nindent 4 }}
