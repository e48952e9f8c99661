-- The ledger holds counts and rates. Costs follow from them, so sums need no decimal arithmetic.
-- closing is null until the usage has been invoiced.
CREATE TABLE ledger (
  minute_us BIGINT NOT NULL,
  closing BIGINT,
  tenant {text} NOT NULL,
  model {text} NOT NULL,
  status {text} NOT NULL,
  slo {text} NOT NULL,
  estimated BOOLEAN NOT NULL,
  billable BOOLEAN NOT NULL,
  price_rule {text},
  tier_above_input_tokens BIGINT,
  currency {text},
  input_rate {money},
  cached_input_rate {money},
  cache_write_rate {money},
  output_rate {money},
  reasoning_rate {money},
  requests BIGINT NOT NULL,
  input_tokens BIGINT NOT NULL,
  cached_input_tokens BIGINT NOT NULL,
  cache_write_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL,
  eligible BIGINT NOT NULL,
  good BIGINT NOT NULL,
  good_output_tokens BIGINT NOT NULL
);

-- only postgresql
CREATE INDEX ledger_by_time ON ledger (minute_us);

-- only postgresql
CREATE INDEX ledger_by_tenant ON ledger (tenant, minute_us);

-- only postgresql
CREATE INDEX ledger_not_invoiced ON ledger (tenant, minute_us) WHERE closing IS NULL;

-- Each write appends here, and now and then the rows are summed into the ledger.
CREATE TABLE ledger_inbox AS SELECT * FROM ledger;

CREATE VIEW ledger_entries AS SELECT * FROM ledger UNION ALL SELECT * FROM ledger_inbox;

CREATE VIEW usage_ledger AS
SELECT minute_us, tenant, model, status, slo, estimated, billable,
  price_rule, tier_above_input_tokens, currency,
  input_rate, cached_input_rate, cache_write_rate, output_rate, reasoning_rate,
  requests, input_tokens, cached_input_tokens, cache_write_tokens, output_tokens, reasoning_tokens,
  eligible, good, good_output_tokens,
  (CAST(input_rate AS {decimal}) * (input_tokens - cached_input_tokens - cache_write_tokens)
    + CAST(cached_input_rate AS {decimal}) * cached_input_tokens
    + CAST(cache_write_rate AS {decimal}) * cache_write_tokens
    + CAST(output_rate AS {decimal}) * (output_tokens - reasoning_tokens)
    + CAST(reasoning_rate AS {decimal}) * reasoning_tokens) * 0.000001 AS cost
FROM ledger_entries;

-- A request as a closed invoice had it, before it was revised or first got a price.
-- It stood so from one number of the request sequence until another.
CREATE TABLE superseded_requests (
  stored_us BIGINT NOT NULL,
  sequence BIGINT NOT NULL,
  from_sequence BIGINT NOT NULL,
  until_sequence BIGINT NOT NULL,
  request_id {text} NOT NULL,
  finish_us BIGINT NOT NULL,
  tenant {text} NOT NULL,
  model {text} NOT NULL,
  status {text} NOT NULL,
  slo {text} NOT NULL,
  estimated BOOLEAN NOT NULL,
  billable BOOLEAN NOT NULL,
  price_rule {text},
  tier_above_input_tokens BIGINT,
  currency {text},
  input_rate {money},
  cached_input_rate {money},
  cache_write_rate {money},
  output_rate {money},
  reasoning_rate {money},
  input_tokens BIGINT NOT NULL,
  cached_input_tokens BIGINT NOT NULL,
  cache_write_tokens BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  reasoning_tokens BIGINT NOT NULL
);

-- only postgresql
CREATE INDEX superseded_requests_by_sequence ON superseded_requests (sequence);

-- Filled and emptied inside one transaction.
CREATE TABLE repriced_requests (
  sequence BIGINT NOT NULL,
  billable BOOLEAN NOT NULL,
  price_rule {text},
  tier_above_input_tokens BIGINT,
  currency {text},
  input_rate {money},
  cached_input_rate {money},
  cache_write_rate {money},
  output_rate {money},
  reasoning_rate {money},
  cost {money}
);

-- Every set of prices and billing settings that has been in force, as JSON.
CREATE TABLE billing_terms (
  version BIGINT PRIMARY KEY,
  adopted_us BIGINT NOT NULL,
  document {text} NOT NULL
);

-- The requests that still have to be held against the latest prices.
CREATE TABLE repricing (after_sequence BIGINT NOT NULL, through_sequence BIGINT NOT NULL);

INSERT INTO repricing VALUES (0, 0);

-- Has a row while a server that holds its own broker is stopped, having stored all that it was sent.
CREATE TABLE pipeline_rest (since_us BIGINT NOT NULL);

CREATE TABLE closings (
  id BIGINT PRIMARY KEY,
  closed_us BIGINT NOT NULL,
  tenant {text},
  billing_month {text} NOT NULL,
  from_us BIGINT NOT NULL,
  to_us BIGINT NOT NULL,
  until_us BIGINT,
  through_sequence BIGINT NOT NULL,
  overrides {text} NOT NULL
);

-- Rows never change. The document is the whole invoice, as JSON.
CREATE TABLE invoices (
  serial BIGINT PRIMARY KEY,
  number {text} NOT NULL UNIQUE,
  closing BIGINT NOT NULL,
  tenant {text} NOT NULL,
  billing_month {text} NOT NULL,
  currency {text} NOT NULL,
  total {money} NOT NULL,
  document {text} NOT NULL
);

-- The numbers of the invoices that were erased with their tenant. None is given out again.
CREATE TABLE erased_invoices (serial BIGINT PRIMARY KEY, number {text} NOT NULL, erased_us BIGINT NOT NULL);

CREATE TABLE credits (
  id {text} PRIMARY KEY,
  tenant {text} NOT NULL,
  billing_month {text} NOT NULL,
  currency {text} NOT NULL,
  amount {money} NOT NULL,
  reason {text} NOT NULL,
  recorded_us BIGINT NOT NULL,
  invoice {text},
  withdrawn_us BIGINT
);
