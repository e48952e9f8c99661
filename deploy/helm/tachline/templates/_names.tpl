{{/* Short enough for the longest suffix, and for the hash that a StatefulSet adds to a label. */}}
{{- define "tachline.name" -}}
{{- $name := contains "tachline" .Release.Name | ternary .Release.Name (printf "%s-tachline" .Release.Name) -}}
{{- if gt (len $name) 36 -}}
{{- printf "%s-%s" (trunc 29 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end }}

{{/* These four take a list of the root and a component's name. */}}
{{- define "tachline.selector" -}}
app.kubernetes.io/name: tachline
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "tachline.labels" -}}
{{ include "tachline.selector" . }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "tachline.metadata" -}}
name: {{ include "tachline.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "tachline.labels" . | nindent 2 }}
{{- end }}

{{- define "tachline.host" -}}
{{ include "tachline.name" (first .) }}-{{ last . }}.{{ (first .).Release.Namespace }}.svc
{{- end }}

{{- define "tachline.scheme" -}}
{{ if .Values.tls.secretName }}https{{ else }}http{{ end }}
{{- end }}

{{/* The reference to the first key of a role. Takes a list of the root and that role. */}}
{{- define "tachline.keyOf" -}}
{{- $auth := (first .).Values.auth -}}
{{- $role := last . -}}
{{- $entry := "" -}}
{{- range reverse $auth.keys }}{{ if eq .role $role }}{{ $entry = .entry }}{{ end }}{{ end -}}
{{- $missing := printf "auth.keys has no key of the role %s. The proxy needs ingest, and the PodMonitor viewer." $role -}}
{{- dict "name" $auth.secretName "key" (required $missing $entry) | toJson -}}
{{- end }}
