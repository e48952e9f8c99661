{{/* Unless it says otherwise, each takes a dict of root and settings: those of a role or a server. */}}

{{- define "tachline.placement" -}}
automountServiceAccountToken: false
{{- /* A Service named vllm would set VLLM_PORT, which vLLM reads. */}}
enableServiceLinks: false
{{- with .root.Values.serviceAccountName }}
serviceAccountName: {{ . | quote }}
{{- end }}
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- with pick .settings "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "tachline.image" -}}
{{- $image := .root.Values.image -}}
image: {{ printf "%s:%s" $image.repository (coalesce .settings.imageTag $image.tag .root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- /* Tachline's last line says why it ended. */}}
terminationMessagePolicy: FallbackToLogsOnError
{{- end }}

{{/* The container of serve or check. Also takes command, and roles as a list. */}}
{{- define "tachline.container" -}}
{{- $values := .root.Values -}}
{{- $stores := or (has "sinks" .roles) (has "api" .roles) -}}
name: tachline
{{ include "tachline.image" . }}
args:
  - {{ .command }}
  - --roles={{ join "," .roles }}
  - --host=0.0.0.0
  - --port=7420
  - --config=/etc/tachline/tachline.yaml
  - --data-dir=/var/lib/tachline
  - {{ print "--kafka=" $values.kafka.brokers | quote }}
  - {{ print "--registry=" $values.registry.url | quote }}
  {{- if $stores }}
  - {{ print "--db=" $values.database.url | quote }}
  {{- end }}
  {{- if $values.tls.secretName }}
  - --tls-cert=/etc/tachline-tls/tls.crt
  - --tls-key=/etc/tachline-tls/tls.key
  {{- end }}
  {{- range .settings.args }}
  - {{ . | quote }}
  {{- end }}
env:
  - name: JAVA_OPTS
    value: {{ print "-XX:MaxRAMPercentage=50 " (default "" .settings.javaOpts) | trim | quote }}
  {{- if and $stores $values.database.passwordSecret }}
  - name: PGPASSWORD
    valueFrom: {secretKeyRef: {{ toJson $values.database.passwordSecret }}}
  {{- end }}
  {{- with $values.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
resources: {{ toJson .settings.resources }}
{{- /* Whole folders, since Kubernetes never updates a subPath. */}}
volumeMounts:
  - {name: data, mountPath: /var/lib/tachline}
  - {name: tmp, mountPath: /tmp}
  - {name: config, mountPath: /etc/tachline, readOnly: true}
  - {name: keys, mountPath: /etc/tachline-keys, readOnly: true}
  {{- if $values.tls.secretName }}
  - {name: tls, mountPath: /etc/tachline-tls, readOnly: true}
  {{- end }}
  {{- range $index, $name := $values.secrets }}
  - {name: secret-{{ $index }}, mountPath: /etc/secrets/{{ $name }}, readOnly: true}
  {{- end }}
{{- end }}

{{/* All that the container mounts but its data. Takes the root. */}}
{{- define "tachline.volumes" -}}
- {name: tmp, emptyDir: {}}
- {name: config, configMap: {name: {{ include "tachline.name" . }}-config}}
- {name: keys, secret: {secretName: {{ .Values.auth.secretName | quote }}}}
{{- with .Values.tls.secretName }}
- {name: tls, secret: {secretName: {{ . | quote }}}}
{{- end }}
{{- range $index, $name := .Values.secrets }}
- {name: secret-{{ $index }}, secret: {secretName: {{ $name | quote }}}}
{{- end }}
{{- end }}
