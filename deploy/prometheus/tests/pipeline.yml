rule_files: [../rules/pipeline.yml]

tests:
  - name: the clock stops at ten minutes, and a process that lost the database early does not count
    interval: 1m
    input_series:
      - {series: 'up{job="tachline", pipeline="p", instance="a"}', values: '1x30'}
      - {series: 'tachline_pipeline_clock_seconds{job="tachline", pipeline="p", instance="a"}', values: '0+60x10 600x20'}
      - {series: 'tachline_pipeline_clock_seconds{job="tachline", pipeline="p", instance="b"}', values: '0x30'}
    alert_rule_test:
      - {eval_time: 16m, alertname: TachlineStale}
      - eval_time: 18m
        alertname: TachlineStale
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p}
            exp_annotations:
              summary: Results are over two minutes behind, so figures and alerts on the fleet may be too.
              description: If tachline_topology_lag_records grows, look at the streams role. Otherwise look at the sinks and the database.

  - name: the clock never ran, or nobody reports it
    interval: 1m
    input_series:
      - {series: 'up{job="tachline", pipeline="p"}', values: '1x10'}
      - {series: 'tachline_pipeline_clock_seconds{job="tachline", pipeline="p"}', values: 'NaN NaN NaN NaN NaN NaN NaN'}
      - {series: 'up{job="tachline", pipeline="q"}', values: '1x10'}
    alert_rule_test:
      - eval_time: 6m
        alertname: TachlineStale
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p}
            exp_annotations:
              summary: Results are over two minutes behind, so figures and alerts on the fleet may be too.
              description: If tachline_topology_lag_records grows, look at the streams role. Otherwise look at the sinks and the database.
          - exp_labels: {severity: page, pipeline: q}
            exp_annotations:
              summary: Results are over two minutes behind, so figures and alerts on the fleet may be too.
              description: If tachline_topology_lag_records grows, look at the streams role. Otherwise look at the sinks and the database.

  - name: failed posts page, and a sender's own faults do not
    interval: 1m
    input_series:
      - {series: 'tachline_ingest_posts_total{job="tachline", pipeline="p", status="202"}', values: '0+60x20'}
      - {series: 'tachline_ingest_posts_total{job="tachline", pipeline="p", status="400"}', values: '0+30x20'}
      - {series: 'tachline_ingest_posts_total{job="tachline", pipeline="p", status="503"}', values: '0x9 10+10x10'}
    alert_rule_test:
      - {eval_time: 9m, alertname: TachlineIngestFailing}
      - eval_time: 20m
        alertname: TachlineIngestFailing
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p}
            exp_annotations:
              summary: 10% of posts fail.
              description: Kafka is away, or the ingest role is overloaded. Senders keep their events until their buffers are full.

  - name: an old total of expired events is no news, not even on a new process
    interval: 1m
    input_series:
      - {series: 'tachline_events_expired_total{job="tachline", pipeline="p", instance="a"}', values: '7x9 9x5'}
      - {series: 'tachline_events_expired_total{job="tachline", pipeline="p", instance="b"}', values: '_x4 7x5 9x5'}
    alert_rule_test:
      - {eval_time: 9m, alertname: TachlineEventsExpired}
      - eval_time: 11m
        alertname: TachlineEventsExpired
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p}
            exp_annotations:
              summary: Kafka deleted events before they were read.
              description: They are in no figure or bill. Raise the retention of the events topic, and send them again if you can.

  - name: two processes report the same totals
    interval: 1m
    input_series:
      - {series: 'tachline_events_total{job="tachline", pipeline="p", instance="a", outcome="accepted"}', values: '0+98x40'}
      - {series: 'tachline_events_total{job="tachline", pipeline="p", instance="a", outcome="rejected"}', values: '0+2x40'}
      - {series: 'tachline_events_total{job="tachline", pipeline="p", instance="b", outcome="accepted"}', values: '0+98x40'}
      - {series: 'tachline_events_total{job="tachline", pipeline="p", instance="b", outcome="rejected"}', values: '0+2x40'}
      - {series: 'tachline_events_total{job="tachline", pipeline="q", outcome="accepted"}', values: '0+999x40'}
      - {series: 'tachline_events_total{job="tachline", pipeline="q", outcome="rejected"}', values: '0+1x40'}
    alert_rule_test:
      - eval_time: 35m
        alertname: TachlineEventsRejected
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: 2% of events are rejected.
              description: Run tachline dead-letters for the reasons.

  - name: caps that bite, and a restart that does not
    interval: 1m
    input_series:
      - {series: 'tachline_topology_evicted_requests_total{job="tachline", pipeline="p"}', values: '5 5 0 0 0 3'}
      - {series: 'tachline_alerts_overflows_total{job="tachline", pipeline="p"}', values: '5 5 0 0 0 3'}
    alert_rule_test:
      - {eval_time: 4m, alertname: TachlineRequestsEvicted}
      - {eval_time: 4m, alertname: TachlineAlertsOverflow}
      - eval_time: 5m
        alertname: TachlineRequestsEvicted
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: Open requests were closed early, for lack of memory.
              description: Look for a sender that sends no end, or give the streams role more memory.
      - eval_time: 5m
        alertname: TachlineAlertsOverflow
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: There are too many series to watch, so the quietest raise no alerts.
              description: Look for a flood of model, node or tenant names.

  - name: a missing price matters only where there are prices
    interval: 1m
    input_series:
      - {series: 'tachline_unpriced_requests_total{job="tachline", pipeline="p", gen_ai_request_model="new"}', values: '0+1x5'}
      - {series: 'tachline_unpriced_requests_total{job="tachline", pipeline="p", gen_ai_request_model="old"}', values: '0x5'}
      - {series: 'tachline_cost_total{job="tachline", pipeline="p", gen_ai_request_model="old"}', values: '0+1x5'}
      - {series: 'tachline_unpriced_requests_total{job="tachline", pipeline="free", gen_ai_request_model="new"}', values: '0+1x5'}
    alert_rule_test:
      - eval_time: 5m
        alertname: TachlineRequestsUnpriced
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p, gen_ai_request_model: new}
            exp_annotations:
              summary: Requests for new have no price.
              description: Add a rule to prices. Those that are not yet invoiced are then priced too.

  - name: a dead receiver pages, and a flaky one does not
    interval: 1m
    input_series:
      - {series: 'tachline_alerts_notifications_total{job="tachline", pipeline="p", receiver="dead", result="failed"}', values: '0+2x20'}
      - {series: 'tachline_alerts_notifications_total{job="tachline", pipeline="p", receiver="dead", result="delivered"}', values: '4x20'}
      - {series: 'tachline_alerts_notifications_total{job="tachline", pipeline="p", receiver="flaky", result="failed"}', values: '0+2x20'}
      - {series: 'tachline_alerts_notifications_total{job="tachline", pipeline="p", receiver="flaky", result="delivered"}', values: '0+1x20'}
    alert_rule_test:
      - eval_time: 10m
        alertname: TachlineAlertsUndelivered
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p, receiver: dead}
            exp_annotations:
              summary: Alerts on the fleet do not reach dead.
              description: Check the receiver and its URL. Until then, watch /api/v1/alerts.
