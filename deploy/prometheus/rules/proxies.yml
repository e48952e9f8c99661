# The proxies, scraped at their --metrics-port.
groups:
  - name: tachline-proxies
    rules:
      # Long enough for a new pod to pull its images.
      - alert: TachlineProxyDown
        expr: max by (pipeline, instance) (up{job="tachline-proxy"}) == 0
        for: 10m
        labels: {severity: page}
        annotations:
          summary: The proxy {{ $labels.instance }} does not answer.
          description: Callers cannot reach the server behind it.

      - alert: TachlineProxyCannotSend
        expr: |
          sum by (pipeline, instance) (increase(tachline_emitter_send_failures_total{job="tachline-proxy"}[5m])) > 0
          unless sum by (pipeline, instance) (increase(tachline_emitter_events_sent_total{job="tachline-proxy"}[5m])) > 0
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: The proxy {{ $labels.instance }} cannot deliver its events.
          description: It keeps them until its spool is full. Check its --url and its key.

      - alert: TachlineProxyDroppingEvents
        expr: sum by (pipeline, reason) (increase(tachline_emitter_events_dropped_total{job="tachline-proxy"}[10m])) > 0
        labels: {severity: page}
        annotations:
          summary: Proxies are dropping events ({{ $labels.reason }}).
          description: A request whose end is dropped is not billed. Bring the pipeline back, or raise --spool-size.
