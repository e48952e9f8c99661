-- Times are microseconds since the epoch. Money is decimal text, because DECIMAL ends at 38 digits.
-- The large tables have no index: DuckDB would hold it in memory, and offsets already rule out repeats.
-- Timelines, sketches and payloads barely compress, and trying to stalls every checkpoint.

CREATE TABLE ended_requests (
  sequence BIGINT NOT NULL,
  stored_us BIGINT NOT NULL,
  request_id VARCHAR NOT NULL,
  revision INTEGER NOT NULL,
  model VARCHAR NOT NULL,
  tenant VARCHAR NOT NULL,
  node VARCHAR,
  use_case VARCHAR,
  labels VARCHAR NOT NULL,
  parent_id VARCHAR,
  trace_id VARCHAR,
  status VARCHAR NOT NULL,
  http_status INTEGER,
  error_type VARCHAR,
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
  tpot_us DOUBLE,
  ttst_us BIGINT,
  max_gap_us BIGINT,
  ttfa_us BIGINT,
  stages_us VARCHAR NOT NULL,
  slo VARCHAR NOT NULL,
  verdict VARCHAR NOT NULL,
  missed VARCHAR NOT NULL,
  billable BOOLEAN NOT NULL,
  price_rule VARCHAR,
  tier_above_input_tokens BIGINT,
  currency VARCHAR,
  input_rate VARCHAR,
  cached_input_rate VARCHAR,
  cache_write_rate VARCHAR,
  output_rate VARCHAR,
  reasoning_rate VARCHAR,
  cost VARCHAR,
  timeline BLOB USING COMPRESSION uncompressed
);

-- Only a lost request can be revised. Kept apart, it is found without a scan of all the others.
CREATE TABLE lost_requests AS SELECT * FROM ended_requests;

CREATE VIEW requests AS SELECT * FROM ended_requests UNION ALL SELECT * FROM lost_requests;

-- Filled and emptied inside one transaction.
CREATE TABLE revisions (
  sequence BIGINT NOT NULL,
  request_id VARCHAR NOT NULL,
  revision INTEGER NOT NULL
);

CREATE TABLE request_sequence (taken BIGINT NOT NULL);

INSERT INTO request_sequence VALUES (0);

CREATE TABLE window_parts (
  id VARCHAR NOT NULL,
  stored_us BIGINT NOT NULL,
  late BOOLEAN NOT NULL,
  start_us BIGINT NOT NULL,
  end_us BIGINT NOT NULL,
  scope VARCHAR NOT NULL,
  slo VARCHAR NOT NULL,
  model VARCHAR NOT NULL,
  tenant VARCHAR,
  use_case VARCHAR,
  node VARCHAR,
  labels VARCHAR NOT NULL,
  first_us BIGINT,
  last_us BIGINT,
  missed VARCHAR NOT NULL,
  costs VARCHAR NOT NULL,
  stage_sketches VARCHAR NOT NULL USING COMPRESSION uncompressed,
  ok BIGINT NOT NULL,
  error BIGINT NOT NULL,
  cancelled BIGINT NOT NULL,
  throttled BIGINT NOT NULL,
  invalid BIGINT NOT NULL,
  lost BIGINT NOT NULL,
  incomplete BIGINT NOT NULL,
  clock_skew BIGINT NOT NULL,
  estimated BIGINT NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_input_tokens BIGINT NOT NULL,
  cache_write_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL,
  eligible BIGINT NOT NULL,
  good BIGINT NOT NULL,
  unmeasured BIGINT NOT NULL,
  unpriced_requests BIGINT NOT NULL,
  ttft_under_200ms BIGINT NOT NULL,
  ttft_200_to_500ms BIGINT NOT NULL,
  ttft_500_to_1000ms BIGINT NOT NULL,
  ttft_over_1s BIGINT NOT NULL,
  arrivals BIGINT NOT NULL,
  open BIGINT NOT NULL,
  ttft_sketch BLOB USING COMPRESSION uncompressed,
  tpot_sketch BLOB USING COMPRESSION uncompressed,
  itl_sketch BLOB USING COMPRESSION uncompressed,
  e2e_sketch BLOB USING COMPRESSION uncompressed,
  ttst_sketch BLOB USING COMPRESSION uncompressed,
  max_gap_sketch BLOB USING COMPRESSION uncompressed,
  ttfa_sketch BLOB USING COMPRESSION uncompressed,
  failed_e2e_sketch BLOB USING COMPRESSION uncompressed
);

CREATE TABLE usage_parts (
  id VARCHAR NOT NULL,
  stored_us BIGINT NOT NULL,
  late BOOLEAN NOT NULL,
  start_us BIGINT NOT NULL,
  end_us BIGINT NOT NULL,
  tenant VARCHAR NOT NULL,
  model VARCHAR NOT NULL,
  use_case VARCHAR,
  status VARCHAR NOT NULL,
  estimated BOOLEAN NOT NULL,
  requests BIGINT NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_input_tokens BIGINT NOT NULL,
  cache_write_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL,
  billable BOOLEAN NOT NULL,
  price_rule VARCHAR,
  tier_above_input_tokens BIGINT,
  currency VARCHAR,
  input_rate VARCHAR,
  cached_input_rate VARCHAR,
  cache_write_rate VARCHAR,
  output_rate VARCHAR,
  reasoning_rate VARCHAR,
  cost VARCHAR
);

CREATE TABLE dead_letters (
  id VARCHAR NOT NULL,
  stored_us BIGINT NOT NULL,
  fault VARCHAR NOT NULL,
  reason VARCHAR NOT NULL,
  received_us BIGINT NOT NULL,
  topic VARCHAR NOT NULL,
  log_partition INTEGER NOT NULL,
  log_offset BIGINT NOT NULL,
  origin VARCHAR,
  request_id VARCHAR,
  payload BLOB NOT NULL USING COMPRESSION uncompressed,
  payload_bytes BIGINT NOT NULL
);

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
  topic VARCHAR NOT NULL,
  log_partition INTEGER NOT NULL,
  topic_id VARCHAR NOT NULL,
  next_offset BIGINT NOT NULL,
  PRIMARY KEY (topic, log_partition)
);
