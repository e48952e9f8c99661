global:
  # As long as a window, so that each scrape sees one step of the fleet's counters.
  scrape_interval: 10s
  evaluation_interval: 30s

rule_files: [rules/*.yml]

alerting:
  alertmanagers:
    - static_configs: [{targets: ["alertmanager:9093"]}]

# The rules and dashboards select by these two job names, and group by the label `pipeline`.
# Make that the topic prefix, which is what Tachline's own alerts carry.
scrape_configs:
  - job_name: tachline
    static_configs:
      - targets: ["tachline:7420"]
        labels: {pipeline: tachline}

  - job_name: tachline-proxy
    static_configs:
      # The host and --metrics-port of each proxy.
      - targets: []
        labels: {pipeline: tachline}
