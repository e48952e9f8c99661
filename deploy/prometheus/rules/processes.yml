# Whether Tachline is running, and with the configuration that it should have.
groups:
  - name: tachline-processes
    rules:
      - alert: TachlineNotScraped
        expr: absent(up{job="tachline"})
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Prometheus knows of no Tachline process.
          description: Check that its pods exist, and that their scrape job is named tachline.

      # The label role is optional. Without it, any ready process of the pipeline is enough.
      - alert: TachlineDown
        expr: max by (pipeline, role) (tachline_ready{job="tachline"} or 0 * up{job="tachline"}) == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: No {{ or $labels.role "Tachline" }} process is ready.
          description: Its /readyz gives the reason. If that says ready, check Prometheus's key.

      - alert: TachlineProcessDown
        expr: max by (pipeline, role, instance) (tachline_ready{job="tachline"} or 0 * up{job="tachline"}) == 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} is down or not ready."
          description: Its /readyz and its log give the reason.

      - alert: TachlineRestarting
        expr: max by (pipeline, role, instance) (changes(process_start_time_seconds{job=~"tachline|tachline-proxy"}[30m])) > 2
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} restarted {{ $value }} times in half an hour."
          description: Read the last line of its previous log. Exit codes 3 and 137 mean that it needs more memory.

      - alert: TachlineHeapFull
        expr: |
          max by (pipeline, role, instance) (
            jvm_gc_live_data_size_bytes{job=~"tachline|tachline-proxy"}
            / (jvm_gc_max_data_size_bytes{job=~"tachline|tachline-proxy"} > 0)) > 0.9
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} keeps {{ $value | humanizePercentage }} of its heap after a collection."
          description: Give it more memory before it runs out.

      - alert: TachlineConfigRejected
        expr: min by (pipeline) (tachline_config_last_reload_successful{job=~"tachline|tachline-proxy"}) == 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: The changed configuration was rejected.
          description: The old one is still in force, with its keys, and a restart would fail. The log lists the faults.

      - alert: TachlineConfigNeedsRestart
        expr: max by (pipeline) (tachline_config_restart_required{job="tachline"}) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: Changed settings are waiting for a restart.
          description: The log names them.

      - alert: TachlineConfigDiffers
        expr: count by (pipeline) (count by (pipeline, digest) (tachline_config_info{job="tachline"})) > 1
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: The processes have {{ $value }} different sets of SLOs and prices.
          description: Give them all the same file. The label digest of tachline_config_info tells them apart.

      - alert: TachlineNativeHistogramsOff
        expr: |
          group by (pipeline) (gen_ai_server_request_duration_seconds_count{job="tachline"})
          unless group by (pipeline) (gen_ai_server_request_duration_seconds{job="tachline"})
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: Prometheus takes only classic buckets, so the percentiles in Grafana are empty.
          description: Turn native histograms on for the job tachline.
