{{- range $role := list "ingest" "api" "streams" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "tachline.metadata" (list $ $role) | nindent 2 }}
spec:
  {{- if eq $role "streams" }}
  clusterIP: None
  publishNotReadyAddresses: true
  {{- end }}
  selector:
    {{- include "tachline.selector" (list $ $role) | nindent 4 }}
  ports:
    - {name: {{ include "tachline.scheme" $ }}, port: 7420, targetPort: http}
{{- end }}
