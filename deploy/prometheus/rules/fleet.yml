# Figures of the fleet, for autoscalers and long retention. Tachline raises the alerts on it itself.
#
# Each percentile comes from the merged native histograms of all processes and tenants. Percentiles
# and ratios cannot be combined any further, by label or over time: go back to the metrics for that.
groups:
  - name: tachline-fleet
    rules:
      - record: model_status:tachline_requests:rate5m
        expr: sum by (pipeline, gen_ai_request_model, status) (rate(tachline_requests_total{job="tachline"}[5m]))

      - record: model_type:tachline_tokens:rate5m
        expr: sum by (pipeline, gen_ai_request_model, gen_ai_token_type) (rate(tachline_tokens_total{job="tachline"}[5m]))

      # Absent with nothing eligible.
      - record: model_slo:tachline_goodput:ratio_rate5m
        expr: |
          sum by (pipeline, gen_ai_request_model, slo) (rate(tachline_good_requests_total{job="tachline"}[5m]))
          / (sum by (pipeline, gen_ai_request_model, slo) (rate(tachline_eligible_requests_total{job="tachline"}[5m])) > 0)

      # With no samples a percentile is NaN, which the comparison leaves out.
      - record: model:tachline_ttft_seconds:p99_5m
        expr: |
          histogram_quantile(0.99, sum by (pipeline, gen_ai_request_model) (
            rate(gen_ai_server_time_to_first_token_seconds{job="tachline"}[5m]))) >= 0

      - record: model:tachline_tpot_seconds:p99_5m
        expr: |
          histogram_quantile(0.99, sum by (pipeline, gen_ai_request_model) (
            rate(gen_ai_server_time_per_output_token_seconds{job="tachline"}[5m]))) >= 0

      - record: model:tachline_itl_seconds:p99_5m
        expr: |
          histogram_quantile(0.99, sum by (pipeline, gen_ai_request_model) (
            rate(gen_ai_client_operation_time_per_output_chunk_seconds{job="tachline"}[5m]))) >= 0
