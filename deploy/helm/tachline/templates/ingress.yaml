{{- $ingress := .Values.ingress }}
{{- if $ingress.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "tachline.metadata" (list . "ingress") | nindent 2 }}
  annotations: {{ toJson $ingress.annotations }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with $ingress.tlsSecretName }}
  tls:
    - {hosts: [{{ $ingress.host | quote }}], secretName: {{ . | quote }}}
  {{- end }}
  rules:
    - host: {{ $ingress.host | quote }}
      http:
        paths:
          {{- range $path, $role := dict "/v1" "ingest" "/" "api" }}
          - path: {{ $path }}
            pathType: Prefix
            backend:
              service: {name: {{ include "tachline.name" $ }}-{{ $role }}, port: {number: 7420}}
          {{- end }}
{{- end }}
