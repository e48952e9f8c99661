# GrafanaQueriesIT checks the percentiles on real histograms, which Debian's promtool cannot write.
rule_files: [../rules/fleet.yml]

tests:
  - name: rates add up over processes, and goodput weighs each request alike
    interval: 1m
    input_series:
      - {series: 'tachline_requests_total{job="tachline", pipeline="p", instance="a", status="ok", gen_ai_request_model="m"}', values: '0+60x10'}
      - {series: 'tachline_requests_total{job="tachline", pipeline="p", instance="b", status="ok", gen_ai_request_model="m"}', values: '0+120x10'}
      - {series: 'tachline_tokens_total{job="tachline", pipeline="p", gen_ai_token_type="output", gen_ai_request_model="m"}', values: '0+600x10'}
      - {series: 'tachline_good_requests_total{job="tachline", pipeline="p", tenant="large", slo="s", gen_ai_request_model="m"}', values: '0+180x10'}
      - {series: 'tachline_eligible_requests_total{job="tachline", pipeline="p", tenant="large", slo="s", gen_ai_request_model="m"}', values: '0+180x10'}
      - {series: 'tachline_good_requests_total{job="tachline", pipeline="p", tenant="small", slo="s", gen_ai_request_model="m"}', values: '0x10'}
      - {series: 'tachline_eligible_requests_total{job="tachline", pipeline="p", tenant="small", slo="s", gen_ai_request_model="m"}', values: '0+60x10'}
      - {series: 'tachline_good_requests_total{job="tachline", pipeline="p", slo="idle", gen_ai_request_model="m"}', values: '5x10'}
      - {series: 'tachline_eligible_requests_total{job="tachline", pipeline="p", slo="idle", gen_ai_request_model="m"}', values: '5x10'}
    promql_expr_test:
      - expr: round(model_status:tachline_requests:rate5m, 0.125)
        eval_time: 10m
        exp_samples:
          - {labels: '{pipeline="p", gen_ai_request_model="m", status="ok"}', value: 3}
      - expr: round(model_type:tachline_tokens:rate5m, 0.125)
        eval_time: 10m
        exp_samples:
          - {labels: '{pipeline="p", gen_ai_request_model="m", gen_ai_token_type="output"}', value: 10}
      - expr: round(model_slo:tachline_goodput:ratio_rate5m, 0.125)
        eval_time: 10m
        exp_samples:
          - {labels: '{pipeline="p", gen_ai_request_model="m", slo="s"}', value: 0.75}
