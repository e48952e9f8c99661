# Whether events get from the senders to the database, and alerts to people.
# Totals that come from the database are the same on every process, so they take max and never sum.
groups:
  - name: tachline-pipeline
    rules:
      # The clock runs on an idle pipeline too. This also fires when no process can tell the time.
      - alert: TachlineStale
        expr: |
          group by (pipeline) (up{job="tachline"})
          unless max by (pipeline) (tachline_pipeline_clock_seconds{job="tachline"}) > time() - 120
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Results are over two minutes behind, so figures and alerts on the fleet may be too.
          description: If tachline_topology_lag_records grows, look at the streams role. Otherwise look at the sinks and the database.

      - alert: TachlineIngestFailing
        expr: |
          sum by (pipeline) (rate(tachline_ingest_posts_total{job="tachline", status=~"5.."}[5m]))
          / sum by (pipeline) (rate(tachline_ingest_posts_total{job="tachline"}[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of posts fail."
          description: Kafka is away, or the ingest role is overloaded. Senders keep their events until their buffers are full.

      - alert: TachlineEventsExpired
        expr: max by (pipeline) (increase(tachline_events_expired_total{job="tachline"}[30m])) > 0
        labels: {severity: page}
        annotations:
          summary: Kafka deleted events before they were read.
          description: They are in no figure or bill. Raise the retention of the events topic, and send them again if you can.

      - alert: TachlineEventsRejected
        expr: |
          max by (pipeline) (rate(tachline_events_total{job="tachline", outcome="rejected"}[15m]))
          / sum by (pipeline) (max by (pipeline, outcome) (rate(tachline_events_total{job="tachline"}[15m]))) > 0.01
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value | humanizePercentage }} of events are rejected."
          description: Run tachline dead-letters for the reasons.

      - alert: TachlineRequestsEvicted
        expr: sum by (pipeline) (increase(tachline_topology_evicted_requests_total{job="tachline"}[30m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: Open requests were closed early, for lack of memory.
          description: Look for a sender that sends no end, or give the streams role more memory.

      # Silent where nothing has a price.
      - alert: TachlineRequestsUnpriced
        expr: |
          sum by (pipeline, gen_ai_request_model) (increase(tachline_unpriced_requests_total{job="tachline"}[1h])) > 0
          and on (pipeline) tachline_cost_total{job="tachline"}
        labels: {severity: ticket}
        annotations:
          summary: Requests for {{ $labels.gen_ai_request_model }} have no price.
          description: Add a rule to prices. Those that are not yet invoiced are then priced too.

      - alert: TachlineAlertsUndelivered
        expr: |
          sum by (pipeline, receiver) (increase(tachline_alerts_notifications_total{job="tachline", result=~"failed|dropped"}[5m])) > 0
          unless sum by (pipeline, receiver) (increase(tachline_alerts_notifications_total{job="tachline", result="delivered"}[5m])) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Alerts on the fleet do not reach {{ $labels.receiver }}.
          description: Check the receiver and its URL. Until then, watch /api/v1/alerts.

      - alert: TachlineAlertsOverflow
        expr: sum by (pipeline) (increase(tachline_alerts_overflows_total{job="tachline"}[30m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: There are too many series to watch, so the quietest raise no alerts.
          description: Look for a flood of model, node or tenant names.
