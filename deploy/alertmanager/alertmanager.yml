# Takes Tachline's alerts on the fleet, and Prometheus's on Tachline. Both carry `pipeline`, and a
# `severity` of page or ticket.
route:
  receiver: tickets
  group_by: [pipeline, alertname, model]
  repeat_interval: 24h
  routes:
    - matchers: ['severity="page"']
      receiver: pages
      group_wait: 10s
      group_interval: 1m
      repeat_interval: 1h

# Nobody is told until these have an integration, such as pagerduty_configs or slack_configs.
receivers:
  - name: pages
  - name: tickets

inhibit_rules:
  - source_matchers: ['alertname="TachlineDown"']
    target_matchers: ['alertname="TachlineProcessDown"']
    equal: [pipeline, role]
  - source_matchers: ['alertname="TachlineDown"']
    target_matchers: ['alertname="TachlineStale"']
    equal: [pipeline]
