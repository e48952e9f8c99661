rule_files: [../rules/proxies.yml]

tests:
  - name: a proxy that is down
    interval: 1m
    input_series:
      - {series: 'up{job="tachline-proxy", pipeline="p", instance="a"}', values: '0x20'}
      - {series: 'up{job="tachline-proxy", pipeline="p", instance="b"}', values: '1x20'}
    alert_rule_test:
      - {eval_time: 9m, alertname: TachlineProxyDown}
      - eval_time: 11m
        alertname: TachlineProxyDown
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p, instance: a}
            exp_annotations:
              summary: The proxy a does not answer.
              description: Callers cannot reach the server behind it.

  - name: a proxy that cannot send, beside a flaky one and an idle one
    interval: 1m
    input_series:
      - {series: 'tachline_emitter_send_failures_total{job="tachline-proxy", pipeline="p", instance="stuck"}', values: '0+2x20'}
      - {series: 'tachline_emitter_events_sent_total{job="tachline-proxy", pipeline="p", instance="stuck"}', values: '9x20'}
      - {series: 'tachline_emitter_send_failures_total{job="tachline-proxy", pipeline="p", instance="flaky"}', values: '0+2x20'}
      - {series: 'tachline_emitter_events_sent_total{job="tachline-proxy", pipeline="p", instance="flaky"}', values: '0+9x20'}
      - {series: 'tachline_emitter_send_failures_total{job="tachline-proxy", pipeline="p", instance="idle"}', values: '3x20'}
      - {series: 'tachline_emitter_events_sent_total{job="tachline-proxy", pipeline="p", instance="idle"}', values: '9x20'}
    alert_rule_test:
      - eval_time: 15m
        alertname: TachlineProxyCannotSend
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p, instance: stuck}
            exp_annotations:
              summary: The proxy stuck cannot deliver its events.
              description: It keeps them until its spool is full. Check its --url and its key.

  - name: dropped events
    interval: 1m
    input_series:
      - {series: 'tachline_emitter_events_dropped_total{job="tachline-proxy", pipeline="p", reason="spool_full"}', values: '0 0 0 4'}
      - {series: 'tachline_emitter_events_dropped_total{job="tachline-proxy", pipeline="p", reason="closed"}', values: '0x3'}
    alert_rule_test:
      - {eval_time: 2m, alertname: TachlineProxyDroppingEvents}
      - eval_time: 3m
        alertname: TachlineProxyDroppingEvents
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p, reason: spool_full}
            exp_annotations:
              summary: Proxies are dropping events (spool_full).
              description: A request whose end is dropped is not billed. Bring the pipeline back, or raise --spool-size.
