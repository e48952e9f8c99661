-- Lets the role grafana read figures, and nothing else: dead letters hold whatever was sent.
-- Run it as the tables' owner, after Tachline's first start and after each upgrade.
GRANT SELECT ON
  fleet_windows, fleet_minutes, fleet_hours, fleet_days,
  tenant_windows, tenant_minutes, tenant_hours, tenant_days,
  node_windows, node_minutes, node_hours, node_days,
  usage_ledger
TO grafana;

GRANT SELECT (request_id, finish_us, tenant, model, node, status, verdict, missed, ttft_us, max_gap_us, e2e_us)
ON requests TO grafana;
