{{- if .Values.vllm.servers }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "tachline.metadata" (list . "proxy") | nindent 2 }}
data:
  proxy.yaml: |
    {{- include "tachline.proxyConfig" . | nindent 4 }}
{{- end }}

{{- range $name, $own := .Values.vllm.servers }}
{{- $component := list $ (print "vllm-" $name) }}
{{- /* Not a merge, which would give a volume two types and ignore a 0. */}}
{{- $server := deepCopy $.Values.vllm.defaults }}
{{- range $key, $value := $own }}{{ $_ := set $server $key $value }}{{ end }}
{{- /* The kubelet cannot reach the pod's loopback. Through the proxy, its fault would restart vLLM. */}}
{{- $health := list "python3" "-c" "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); assert c.getresponse().status == 200" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "tachline.metadata" $component | nindent 2 }}
spec:
  replicas: {{ $server.replicas }}
  progressDeadlineSeconds: {{ add $server.startupSeconds 600 }}
  strategy: {{ toJson $server.strategy }}
  selector:
    matchLabels:
      {{- include "tachline.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "tachline.labels" $component | fromYaml) (default dict $server.podLabels) | toYaml | nindent 8 }}
      annotations: {{ default dict $server.podAnnotations | toJson }}
    spec:
      {{- include "tachline.placement" (dict "root" $ "settings" $server) | nindent 6 }}
      securityContext: {{ toJson $server.podSecurityContext }}
      terminationGracePeriodSeconds: {{ add $server.drainSeconds 60 }}
      initContainers:
        - {{ include "tachline.proxy" $ | indent 10 | trim }}
      containers:
        - name: vllm
          image: {{ $server.image | quote }}
          command: [vllm, serve]
          args:
            - {{ $server.model | quote }}
            {{- /* So that no caller gets past the proxy unmetered. */}}
            - --host=127.0.0.1
            - --port=8000
            - --enable-prompt-tokens-details
            - --enable-per-request-metrics
            {{- range $server.args }}
            - {{ . | quote }}
            {{- end }}
          env:
            - {name: HOME, value: /home/vllm}
            - {name: USER, value: vllm}
            {{- with $server.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          startupProbe:
            exec: {command: {{ toJson $health }}}
            timeoutSeconds: 10
            failureThreshold: {{ div $server.startupSeconds 10 }}
          livenessProbe:
            exec: {command: {{ toJson $health }}}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health, port: 7422}
            timeoutSeconds: 5
          lifecycle:
            preStop: {sleep: {seconds: {{ int $server.drainSeconds }}}}
          resources: {{ toJson $server.resources }}
          volumeMounts:
            - {name: home, mountPath: /home/vllm}
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - {{ merge (dict "name" "home") $server.home | toJson }}
        - {name: shm, emptyDir: {medium: Memory}}
        {{- include "tachline.proxyVolumes" $ | nindent 8 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "tachline.metadata" $component | nindent 2 }}
spec:
  selector:
    {{- include "tachline.selector" $component | nindent 4 }}
  ports:
    - {name: http, port: 7422, targetPort: 7422}
---
{{ include "tachline.disruptionBudget" $component }}
{{- end }}
