{{- define "tachline.monitoringMetadata" -}}
{{- $metadata := include "tachline.metadata" . | fromYaml -}}
{{- merge $metadata (dict "labels" (deepCopy (first .).Values.monitoring.labels)) | toYaml -}}
{{- end }}

{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.podMonitors }}
{{- range $component := list "roles" "proxies" }}
{{- $roles := eq $component "roles" }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "tachline.monitoringMetadata" (list $ $component) | nindent 2 }}
spec:
  {{- if and $roles $monitoring.nativeHistograms }}
  scrapeNativeHistograms: true
  {{- end }}
  selector:
    matchLabels:
      app.kubernetes.io/name: tachline
      app.kubernetes.io/instance: {{ $.Release.Name | quote }}
  {{- /* Only the pods that have a port of this name become targets. */}}
  podMetricsEndpoints:
    - port: {{ ternary "http" "proxy-metrics" $roles }}
      interval: 10s
      {{- if $roles }}
      authorization: {credentials: {{ include "tachline.keyOf" (list $ "viewer") }}}
      {{- with $.Values.tls.secretName }}
      scheme: https
      tlsConfig:
        ca: {secret: {name: {{ . | quote }}, key: ca.crt}}
        serverName: {{ include "tachline.host" (list $ "api") }}
      {{- end }}
      {{- end }}
      relabelings:
        - {targetLabel: job, replacement: {{ ternary "tachline" "tachline-proxy" $roles }}}
        - {targetLabel: pipeline, replacement: {{ default "tachline" $.Values.config.kafka.topic_prefix | quote }}}
        - {targetLabel: role, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]}
        - {targetLabel: instance, sourceLabels: [__meta_kubernetes_pod_name]}
{{- end }}
{{- end }}

{{- if $monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "tachline.monitoringMetadata" (list . "rules") | nindent 2 }}
spec:
  groups:
    {{- range $path, $_ := .Files.Glob "rules/*.yml" }}
    {{- ($.Files.Get $path | fromYaml).groups | toYaml | nindent 4 }}
    {{- else }}
    {{- fail "The chart's link to deploy/prometheus/rules is broken. Use it in place, or make an archive with helm package." }}
    {{- end }}
{{- end }}

{{- if $monitoring.dashboards }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "tachline.metadata" (list . "dashboards") | nindent 2 }}
    grafana_dashboard: "1"
data:
  {{- range $path, $_ := .Files.Glob "dashboards/*.json" }}
  tachline-{{ base $path }}: |
    {{- $.Files.Get $path | trim | nindent 4 }}
  {{- else }}
  {{- fail "The chart's link to deploy/grafana/dashboards is broken. Use it in place, or make an archive with helm package." }}
  {{- end }}
{{- end }}
