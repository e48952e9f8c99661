{{/* The proxy before a server on the pod's 127.0.0.1:8000, as an init container. Takes the root. */}}
{{- define "tachline.proxy" -}}
{{- $proxy := .Values.proxy -}}
name: tachline-proxy
{{- /* This makes it a sidecar, which stops after the server and so sees every answer end. */}}
restartPolicy: Always
{{ include "tachline.image" (dict "root" . "settings" $proxy) }}
args:
  - proxy
  - --upstream=http://127.0.0.1:8000
  - --host=0.0.0.0
  - --port=7422
  - --metrics-port=7423
  - --node=$(POD_NAME)
  - --url={{ include "tachline.scheme" . }}://{{ include "tachline.host" (list . "ingest") }}:7420
  - --key-file=/etc/tachline-ingest/key
  - --spool=/var/lib/tachline/spool
  - --spool-size={{ int $proxy.spoolMebibytes }}
  - --config=/etc/tachline/proxy.yaml
  {{- if .Values.tls.secretName }}
  - --ca=/etc/tachline-tls/ca.crt
  {{- end }}
  {{- range $proxy.args }}
  - {{ . | quote }}
  {{- end }}
env:
  - name: POD_NAME
    valueFrom: {fieldRef: {fieldPath: metadata.name}}
ports:
  - {name: proxy, containerPort: 7422}
  - {name: proxy-metrics, containerPort: 7423}
startupProbe:
  httpGet: {path: /healthz, port: 7423}
  periodSeconds: 2
  failureThreshold: 60
livenessProbe:
  httpGet: {path: /healthz, port: 7423}
  timeoutSeconds: 5
resources: {{ toJson $proxy.resources }}
volumeMounts:
  - {name: proxy-data, mountPath: /var/lib/tachline}
  - {name: proxy-tmp, mountPath: /tmp}
  - {name: proxy-config, mountPath: /etc/tachline, readOnly: true}
  - {name: proxy-ingest, mountPath: /etc/tachline-ingest, readOnly: true}
  - {name: proxy-keys, mountPath: /etc/tachline-keys, readOnly: true}
  {{- if .Values.tls.secretName }}
  - {name: proxy-tls, mountPath: /etc/tachline-tls, readOnly: true}
  {{- end }}
{{- end }}

{{- define "tachline.proxyVolumes" -}}
- {name: proxy-data, emptyDir: {}}
- {name: proxy-tmp, emptyDir: {}}
- {name: proxy-config, configMap: {name: {{ include "tachline.name" . }}-proxy}}
{{- /* Only its own key. Unlike a variable, a mounted file follows the Secret. */}}
{{- $key := include "tachline.keyOf" (list . "ingest") | fromJson }}
- {name: proxy-ingest, secret: {secretName: {{ $key.name | quote }}, items: [{key: {{ $key.key | quote }}, path: key}]}}
{{- /* Always there, so that adding the first tenant's key restarts no server. */}}
- {name: proxy-keys, secret: {secretName: {{ .Values.proxy.tenantKeysSecretName | quote }}, optional: true}}
{{- with .Values.tls.secretName }}
- {name: proxy-tls, secret: {secretName: {{ . | quote }}, items: [{key: ca.crt, path: ca.crt}]}}
{{- end }}
{{- end }}

{{- define "tachline.proxyConfig" -}}
{{- $keys := list -}}
{{- range .Values.proxy.tenantKeys -}}
{{- $key := dict "tenant" .tenant "key" (printf "${file:/etc/tachline-keys/%s}" .entry) -}}
{{- with .useCase }}{{ $_ := set $key "use_case" . }}{{ end -}}
{{- $keys = append $keys $key -}}
{{- end -}}
{{- dict "proxy" (dict "keys" $keys) | toYaml -}}
{{- end }}
