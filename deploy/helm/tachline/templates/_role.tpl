{{/* The pod template of one role. Takes a list of the root and that role. */}}
{{- define "tachline.rolePod" -}}
{{- $root := first . -}}
{{- $role := last . -}}
{{- $settings := index $root.Values $role -}}
{{- $pod := dict "root" $root "settings" $settings "command" "serve" "roles" (list $role) -}}
{{- $scheme := include "tachline.scheme" $root | upper -}}
metadata:
  labels:
    {{- merge (include "tachline.labels" . | fromYaml) (default dict $settings.podLabels) | toYaml | nindent 4 }}
  annotations:
    {{- merge (dict "checksum/config" (include "tachline.restartChecksum" $root)) (default dict $settings.podAnnotations) | toYaml | nindent 4 }}
spec:
  {{- include "tachline.placement" $pod | nindent 2 }}
  securityContext: {{ toJson $root.Values.podSecurityContext }}
  terminationGracePeriodSeconds: 60
  topologySpreadConstraints:
    {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    - topologyKey: {{ . }}
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "tachline.selector" (list $root $role) | nindent 10 }}
    {{- end }}
  containers:
    - {{ include "tachline.container" $pod | indent 6 | trim }}
      ports:
        - {name: http, containerPort: 7420}
      {{- /*
      /readyz fails while Kafka or the database is away, which no restart would mend. The API still
      answers without Kafka, so once it has been ready it stays in its Service.
      */}}
      startupProbe:
        httpGet: {path: {{ eq $role "api" | ternary "/readyz" "/healthz" }}, port: http, scheme: {{ $scheme }}}
        periodSeconds: 5
        timeoutSeconds: 5
        failureThreshold: 120
      readinessProbe:
        httpGet: {path: {{ eq $role "api" | ternary "/healthz" "/readyz" }}, port: http, scheme: {{ $scheme }}}
        periodSeconds: 5
        timeoutSeconds: 5
      livenessProbe:
        httpGet: {path: /healthz, port: http, scheme: {{ $scheme }}}
        timeoutSeconds: 10
        failureThreshold: 6
      {{- if has $role (list "ingest" "api") }}
      {{- /* Calls keep coming until the Service has dropped the pod. */}}
      lifecycle:
        preStop: {sleep: {seconds: 5}}
      {{- end }}
  volumes:
    {{- include "tachline.volumes" $root | nindent 4 }}
    {{- if ne $role "streams" }}
    - {name: data, emptyDir: {}}
    {{- end }}
{{- end }}

{{/* Takes a list of the root and a component's name. */}}
{{- define "tachline.disruptionBudget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "tachline.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  {{- /* Otherwise an outage of Kafka, in which no pod is ready, would block every drain. */}}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "tachline.selector" . | nindent 6 }}
{{- end }}
