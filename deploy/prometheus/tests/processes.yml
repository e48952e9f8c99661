rule_files: [../rules/processes.yml]

tests:
  - name: no targets
    interval: 1m
    input_series:
      - {series: 'up{job="other", pipeline="p"}', values: '1x10'}
    alert_rule_test:
      - {eval_time: 4m, alertname: TachlineNotScraped}
      - eval_time: 6m
        alertname: TachlineNotScraped
        exp_alerts:
          - exp_labels: {severity: page, job: tachline}
            exp_annotations:
              summary: Prometheus knows of no Tachline process.
              description: Check that its pods exist, and that their scrape job is named tachline.

  - name: a role pages only once none of its processes is ready
    interval: 1m
    input_series:
      - {series: 'up{job="tachline", pipeline="p", role="sinks", instance="a"}', values: '0x30'}
      - {series: 'up{job="tachline", pipeline="p", role="sinks", instance="b"}', values: '1x30'}
      - {series: 'tachline_ready{job="tachline", pipeline="p", role="sinks", instance="b"}', values: '1x19 0x10'}
      - {series: 'up{job="tachline", pipeline="p", role="api", instance="c"}', values: '1x30'}
      - {series: 'tachline_ready{job="tachline", pipeline="p", role="api", instance="c"}', values: '1x30'}
    alert_rule_test:
      - {eval_time: 19m, alertname: TachlineNotScraped}
      - {eval_time: 19m, alertname: TachlineDown}
      - eval_time: 19m
        alertname: TachlineProcessDown
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p, role: sinks, instance: a}
            exp_annotations:
              summary: a is down or not ready.
              description: Its /readyz and its log give the reason.
      - {eval_time: 24m, alertname: TachlineDown}
      - eval_time: 26m
        alertname: TachlineDown
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p, role: sinks}
            exp_annotations:
              summary: No sinks process is ready.
              description: Its /readyz gives the reason. If that says ready, check Prometheus's key.

  - name: one process with no role label
    interval: 1m
    input_series:
      - {series: 'up{job="tachline", pipeline="p", instance="a"}', values: '1 0x10'}
      - {series: 'tachline_ready{job="tachline", pipeline="p", instance="a"}', values: '1 stale'}
    alert_rule_test:
      - eval_time: 7m
        alertname: TachlineDown
        exp_alerts:
          - exp_labels: {severity: page, pipeline: p}
            exp_annotations:
              summary: No Tachline process is ready.
              description: Its /readyz gives the reason. If that says ready, check Prometheus's key.

  - name: three restarts are a loop, and one is not
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="tachline", pipeline="p", instance="a"}', values: '1 1 2 3 4'}
      - {series: 'process_start_time_seconds{job="tachline", pipeline="p", instance="b"}', values: '1 1 2 2 2'}
    alert_rule_test:
      - eval_time: 4m
        alertname: TachlineRestarting
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p, instance: a}
            exp_annotations:
              summary: a restarted 3 times in half an hour.
              description: Read the last line of its previous log. Exit codes 3 and 137 mean that it needs more memory.

  - name: a heap that stays full
    interval: 1m
    input_series:
      - {series: 'jvm_gc_live_data_size_bytes{job="tachline", pipeline="p", instance="a"}', values: '95x20'}
      - {series: 'jvm_gc_max_data_size_bytes{job="tachline", pipeline="p", instance="a"}', values: '100x20'}
      - {series: 'jvm_gc_live_data_size_bytes{job="tachline", pipeline="p", instance="b"}', values: '80x20'}
      - {series: 'jvm_gc_max_data_size_bytes{job="tachline", pipeline="p", instance="b"}', values: '100x20'}
    alert_rule_test:
      - eval_time: 16m
        alertname: TachlineHeapFull
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p, instance: a}
            exp_annotations:
              summary: a keeps 95% of its heap after a collection.
              description: Give it more memory before it runs out.

  - name: a proxy keeps an old key map
    interval: 1m
    input_series:
      - {series: 'tachline_config_last_reload_successful{job="tachline", pipeline="p", instance="a"}', values: '1x10'}
      - {series: 'tachline_config_last_reload_successful{job="tachline-proxy", pipeline="p", instance="b"}', values: '0x10'}
    alert_rule_test:
      - eval_time: 6m
        alertname: TachlineConfigRejected
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: The changed configuration was rejected.
              description: The old one is still in force, with its keys, and a restart would fail. The log lists the faults.

  - name: one process keeps an old configuration
    interval: 1m
    input_series:
      - {series: 'tachline_config_last_reload_successful{job="tachline", pipeline="p", instance="a"}', values: '1x50'}
      - {series: 'tachline_config_last_reload_successful{job="tachline", pipeline="p", instance="b"}', values: '1x9 0x40'}
      - {series: 'tachline_config_restart_required{job="tachline", pipeline="p", instance="a"}', values: '0x9 2x40'}
      - {series: 'tachline_config_info{job="tachline", pipeline="p", instance="a", digest="old"}', values: '1x9 stale'}
      - {series: 'tachline_config_info{job="tachline", pipeline="p", instance="a", digest="new"}', values: '_x10 1x40'}
      - {series: 'tachline_config_info{job="tachline", pipeline="p", instance="b", digest="old"}', values: '1x50'}
      - {series: 'tachline_config_info{job="tachline", pipeline="q", instance="c", digest="third"}', values: '1x50'}
    alert_rule_test:
      - {eval_time: 14m, alertname: TachlineConfigRejected}
      - {eval_time: 19m, alertname: TachlineConfigDiffers}
      - {eval_time: 39m, alertname: TachlineConfigNeedsRestart}
      - eval_time: 16m
        alertname: TachlineConfigRejected
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: The changed configuration was rejected.
              description: The old one is still in force, with its keys, and a restart would fail. The log lists the faults.
      - eval_time: 21m
        alertname: TachlineConfigDiffers
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: The processes have 2 different sets of SLOs and prices.
              description: Give them all the same file. The label digest of tachline_config_info tells them apart.
      - eval_time: 41m
        alertname: TachlineConfigNeedsRestart
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: Changed settings are waiting for a restart.
              description: The log names them.

  - name: classic buckets are fine beside native ones
    interval: 1m
    input_series:
      - {series: 'gen_ai_server_request_duration_seconds_count{job="tachline", pipeline="p"}', values: '1x20'}
      - {series: 'gen_ai_server_request_duration_seconds_count{job="tachline", pipeline="both"}', values: '1x20'}
      - {series: 'gen_ai_server_request_duration_seconds{job="tachline", pipeline="both"}', values: '1x20'}
    alert_rule_test:
      - eval_time: 16m
        alertname: TachlineNativeHistogramsOff
        exp_alerts:
          - exp_labels: {severity: ticket, pipeline: p}
            exp_annotations:
              summary: Prometheus takes only classic buckets, so the percentiles in Grafana are empty.
              description: Turn native histograms on for the job tachline.
