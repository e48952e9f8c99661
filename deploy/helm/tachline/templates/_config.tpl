{{/* The configuration file that all roles share. */}}
{{- define "tachline.config" -}}
{{- $streams := dict "num.standby.replicas" .Values.streams.standbyReplicas "num.stream.threads" .Values.streams.threads -}}
{{- $keys := list -}}
{{- range .Values.auth.keys -}}
{{- $keys = append $keys (set (omit . "entry") "key" (printf "${file:/etc/tachline-keys/%s}" .entry)) -}}
{{- end -}}
{{- $own := dict "kafka" (dict "streams" $streams) "auth" (dict "keys" $keys) -}}
{{- mustMergeOverwrite $own (deepCopy .Values.config) | toYaml -}}
{{- end }}

{{/* Changes when a setting does that a running process cannot take. */}}
{{- define "tachline.restartChecksum" -}}
{{- $config := include "tachline.config" . | fromYaml -}}
{{- $prices := omit (default dict $config.prices) "rules" "bill" -}}
{{- list (omit $config "auth" "slos" "prices") $prices | toJson | sha256sum -}}
{{- end }}
