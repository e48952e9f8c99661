-- Times are microseconds since the epoch. On DuckDB money is decimal text, as its DECIMAL ends at 38
-- digits, and the large tables have no index, as it would hold each one in memory.

CREATE TABLE requests (
  sequence BIGINT NOT NULL,
  stored_us BIGINT NOT NULL,
  request_id {text} NOT NULL,
  revision INTEGER NOT NULL,
  model {text} NOT NULL,
  tenant {text} NOT NULL,
  node {text},
  use_case {text},
  labels {text} NOT NULL,
  parent_id {text},
  trace_id {text},
  status {text} NOT NULL,
  http_status INTEGER,
  error_type {text},
  arrival_us BIGINT,
  finish_us BIGINT NOT NULL,
  price_time_us BIGINT NOT NULL,
  incomplete BOOLEAN NOT NULL,
  clock_skew BOOLEAN NOT NULL,
  estimated BOOLEAN NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_input_tokens BIGINT NOT NULL,
  cache_write_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL,
  timed_tokens BIGINT,
  chunks INTEGER,
  answer_index INTEGER,
  ttft_us BIGINT,
  e2e_us BIGINT,
  tpot_us DOUBLE PRECISION,
  ttst_us BIGINT,
  max_gap_us BIGINT,
  ttfa_us BIGINT,
  stages_us {text} NOT NULL,
  slo {text} NOT NULL,
  verdict {text} NOT NULL,
  missed {text} NOT NULL,
  billable BOOLEAN NOT NULL,
  price_rule {text},
  tier_above_input_tokens BIGINT,
  currency {text},
  input_rate {money},
  cached_input_rate {money},
  cache_write_rate {money},
  output_rate {money},
  reasoning_rate {money},
  cost {money},
  timeline_state {text} NOT NULL,
  timeline {bytes}
);

-- only postgresql
CREATE UNIQUE INDEX requests_by_id ON requests (request_id);

-- only postgresql
ALTER TABLE requests ADD PRIMARY KEY (sequence);

-- only postgresql
CREATE INDEX requests_by_time ON requests (finish_us);

-- only postgresql
-- for column in tenant node parent_id trace_id
CREATE INDEX requests_by_{column} ON requests ({column}, finish_us) WHERE {column} IS NOT NULL;

-- The highest sequence numbers that have been handed out, and that have outlived the dispute period.
CREATE TABLE request_sequence (taken BIGINT NOT NULL, expired BIGINT NOT NULL);

INSERT INTO request_sequence VALUES (0, 0);

-- The length and the labels of the windows that counted the requests after a sequence number.
CREATE TABLE window_grids (after_sequence BIGINT NOT NULL, window_us BIGINT NOT NULL, labels {text} NOT NULL);

CREATE TABLE late_stages (
  request_id {text} NOT NULL,
  finish_us BIGINT NOT NULL,
  stored_us BIGINT NOT NULL,
  stages_us {text} NOT NULL
);

-- only postgresql
CREATE INDEX late_stages_by_id ON late_stages (request_id);

CREATE TABLE pending_parts (
  start_us BIGINT NOT NULL,
  end_us BIGINT NOT NULL,
  scope {text} NOT NULL,
  model {text} NOT NULL,
  tenant {text},
  use_case {text},
  node {text},
  labels {text} NOT NULL,
  slo {text} NOT NULL,
  data_from_us BIGINT NOT NULL,
  data_to_us BIGINT NOT NULL,
  summary {bytes} NOT NULL,
  page_key BIGINT NOT NULL
);

-- only postgresql
CREATE INDEX pending_parts_by_page ON pending_parts (page_key);

-- only postgresql
-- Without these, each query would scan the parts that were rolled up since the last vacuum.
CREATE INDEX pending_parts_by_scope ON pending_parts (scope, start_us);

-- only postgresql
-- for column in tenant node
CREATE INDEX pending_parts_by_{column} ON pending_parts ({column}, start_us) WHERE {column} IS NOT NULL;

-- for level in windows minutes five_minutes hours days
CREATE TABLE rollup_{level} (
  start_us BIGINT NOT NULL,
  end_us BIGINT NOT NULL,
  scope {text} NOT NULL,
  model {text} NOT NULL,
  tenant {text},
  use_case {text},
  node {text},
  labels {text} NOT NULL,
  slo {text} NOT NULL,
  data_from_us BIGINT NOT NULL,
  data_to_us BIGINT NOT NULL,
  summary {bytes} NOT NULL,
  bucket_key BIGINT NOT NULL,
  requests BIGINT NOT NULL,
  ok BIGINT NOT NULL,
  error BIGINT NOT NULL,
  cancelled BIGINT NOT NULL,
  throttled BIGINT NOT NULL,
  invalid BIGINT NOT NULL,
  lost BIGINT NOT NULL,
  arrivals BIGINT NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_input_tokens BIGINT NOT NULL,
  cache_write_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL,
  eligible BIGINT NOT NULL,
  good BIGINT NOT NULL,
  unpriced_requests BIGINT NOT NULL,
  currency {text},
  cost {money},
  ttft_count BIGINT NOT NULL,
  ttft_mean_ms DOUBLE PRECISION,
  ttft_p50_ms DOUBLE PRECISION,
  ttft_p90_ms DOUBLE PRECISION,
  ttft_p95_ms DOUBLE PRECISION,
  ttft_p99_ms DOUBLE PRECISION,
  ttft_max_ms DOUBLE PRECISION,
  tpot_count BIGINT NOT NULL,
  tpot_mean_ms DOUBLE PRECISION,
  tpot_p50_ms DOUBLE PRECISION,
  tpot_p90_ms DOUBLE PRECISION,
  tpot_p95_ms DOUBLE PRECISION,
  tpot_p99_ms DOUBLE PRECISION,
  tpot_max_ms DOUBLE PRECISION,
  itl_count BIGINT NOT NULL,
  itl_mean_ms DOUBLE PRECISION,
  itl_p50_ms DOUBLE PRECISION,
  itl_p90_ms DOUBLE PRECISION,
  itl_p95_ms DOUBLE PRECISION,
  itl_p99_ms DOUBLE PRECISION,
  itl_max_ms DOUBLE PRECISION,
  e2e_count BIGINT NOT NULL,
  e2e_mean_ms DOUBLE PRECISION,
  e2e_p50_ms DOUBLE PRECISION,
  e2e_p90_ms DOUBLE PRECISION,
  e2e_p95_ms DOUBLE PRECISION,
  e2e_p99_ms DOUBLE PRECISION,
  e2e_max_ms DOUBLE PRECISION
);

-- only postgresql
-- Sketches barely compress, and a row that is moved out of line costs a second write and read.
-- for table in pending_parts rollup_windows rollup_minutes rollup_five_minutes rollup_hours rollup_days
ALTER TABLE {table} ALTER summary SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);

-- only postgresql
-- for level in windows minutes five_minutes hours days
CREATE INDEX rollup_{level}_by_key ON rollup_{level} (bucket_key);

-- only postgresql
-- for level in windows minutes five_minutes hours days
CREATE INDEX rollup_{level}_by_scope ON rollup_{level} (scope, start_us);

-- only postgresql
-- for level in windows minutes hours days
-- for column in tenant node
CREATE INDEX rollup_{level}_by_{column} ON rollup_{level} ({column}, start_us) WHERE {column} IS NOT NULL;

CREATE TABLE rollup_spans (
  level {text} NOT NULL,
  start_us BIGINT NOT NULL,
  stored_us BIGINT NOT NULL,
  expired BOOLEAN NOT NULL
);

-- only postgresql
ALTER TABLE rollup_spans ADD PRIMARY KEY (level, start_us);

-- for scope in fleet tenant node
-- for level in windows minutes hours days
CREATE VIEW {scope}_{level} AS
SELECT to_timestamp(start_us / 1e6) AS time, start_us, end_us,
  model, tenant, use_case, node, labels, slo,
  requests, ok, error, cancelled, throttled, invalid, lost, arrivals,
  input_tokens, cached_input_tokens, cache_write_tokens, output_tokens, reasoning_tokens,
  eligible, good, CAST(good AS DOUBLE PRECISION) / nullif(eligible, 0) AS goodput,
  currency, CAST(cost AS {decimal}) AS cost, unpriced_requests,
  ttft_count, ttft_mean_ms, ttft_p50_ms, ttft_p90_ms, ttft_p95_ms, ttft_p99_ms, ttft_max_ms,
  tpot_count, tpot_mean_ms, tpot_p50_ms, tpot_p90_ms, tpot_p95_ms, tpot_p99_ms, tpot_max_ms,
  itl_count, itl_mean_ms, itl_p50_ms, itl_p90_ms, itl_p95_ms, itl_p99_ms, itl_max_ms,
  e2e_count, e2e_mean_ms, e2e_p50_ms, e2e_p90_ms, e2e_p95_ms, e2e_p99_ms, e2e_max_ms
FROM rollup_{level} WHERE scope = '{scope}';

CREATE TABLE dead_letters (
  id {text} NOT NULL,
  stored_us BIGINT NOT NULL,
  fault {text} NOT NULL,
  reason {text} NOT NULL,
  received_us BIGINT NOT NULL,
  topic {text} NOT NULL,
  log_partition INTEGER NOT NULL,
  log_offset BIGINT NOT NULL,
  origin {text},
  request_id {text},
  payload {bytes} NOT NULL,
  payload_bytes BIGINT NOT NULL
);

-- only postgresql
CREATE INDEX dead_letters_by_age ON dead_letters (stored_us);

CREATE TABLE progress (
  clock_us BIGINT NOT NULL,
  accepted BIGINT NOT NULL,
  duplicate BIGINT NOT NULL,
  rejected BIGINT NOT NULL,
  rerouted BIGINT NOT NULL,
  expired BIGINT NOT NULL,
  spilled_parts BIGINT NOT NULL,
  open_requests BIGINT NOT NULL,
  log_partition INTEGER PRIMARY KEY
);

CREATE TABLE consumer_offsets (
  topic {text} NOT NULL,
  log_partition INTEGER NOT NULL,
  topic_id {text} NOT NULL,
  next_offset BIGINT NOT NULL,
  PRIMARY KEY (topic, log_partition)
);

-- Nothing under these names is stored, but what is dated from readmitted_us on. The name itself is
-- not kept. Its length finds it in a dead letter's bytes.
CREATE TABLE erased_tenants (
  name_sha256 {text} PRIMARY KEY,
  name_bytes INTEGER NOT NULL,
  erased_us BIGINT NOT NULL,
  readmitted_us BIGINT,
  dropped_requests BIGINT NOT NULL
);
