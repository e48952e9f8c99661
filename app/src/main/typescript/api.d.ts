/** The parts of the API's replies that the page reads. The OpenAPI description defines them. */
declare namespace Api {
  type Statistics = Record<"count" | "mean" | "min" | "max" | "p50" | "p95" | "p99", number>;

  interface Figures {
    requests: Record<string, number>;
    tokens: Record<string, number>;
    latency_ms: Record<string, Statistics | undefined>;
    stages_ms: Record<string, Statistics>;
    goodput: {
      eligible: number;
      good: number;
      ratio: number | null;
      missed: Record<string, number>;
    };
    cost: {
      currency: string;
      amount: string;
      unpriced_requests: number;
      other_currencies?: Record<string, string>;
    };
    throughput: {
      seconds: number;
      requests_per_s: number | null;
      output_tokens_per_s: number | null;
      good_requests_per_s: number | null;
    };
    cache_hit_share: number | null;
    ttft_share: Record<string, number | null>;
  }

  interface Group extends Figures {
    key: Record<string, string>;
  }

  interface Point extends Figures {
    time: string;
    arrivals: number;
    open_requests: number;
    histograms?: Record<string, number[]>;
  }

  interface Series {
    range: { from: string | null; to: string | null };
    step_seconds: number;
    histogram_edges_ms?: number[];
    series: { points: Point[] }[];
  }

  interface Context {
    role: "admin" | "viewer" | "tenant";
    tenant: string | null;
    now: string;
    pipeline_clock: string | null;
    window_seconds: number;
    stall_ms: number;
    labels: string[];
    simulated: boolean;
  }

  interface Slo {
    name: string;
    objective: number;
    targets_ms: Record<string, number>;
  }

  interface Alert {
    id: string;
    state: "firing" | "resolved";
    kind: string;
    severity: "page" | "ticket";
    model: string | null;
    node: string | null;
    tenant: string | null;
    started_at: string;
    resolved_at: string | null;
    summary: string;
    cause: string | null;
    evidence: string | null;
    tenants: { tenant: string; requests: number }[];
  }

  interface Alerts {
    alerts: Alert[];
    firing: number;
    truncated: boolean;
  }

  interface Finding {
    cause: string;
    metric: string;
    model: string;
    tenant: string | null;
    node: string | null;
    inferred: boolean;
    evidence: string;
  }

  type Side = { from: string; to: string; requests: number };

  interface Explanation {
    findings: Finding[];
    compared: { model: string; before: Side; after: Side }[];
    notes: string[];
  }

  interface Request {
    request_id: string;
    parent_id: string | null;
    trace_id: string | null;
    model: string;
    tenant: string;
    use_case: string | null;
    node: string | null;
    labels: Record<string, string>;
    status: string;
    http_status: number | null;
    error_type: string | null;
    arrival: string | null;
    finish: string;
    chunks: number | null;
    flags: Record<string, boolean>;
    tokens: Record<string, number>;
    latency_ms: Record<string, number | undefined>;
    stages_ms: Record<string, number>;
    slo: { name: string; verdict: string; missed: string[]; targets_ms?: Record<string, number> };
    cost: { billable: boolean; currency: string | null; amount: string | null };
    timeline_state: "kept" | "dropped" | "truncated" | "none";
    timeline?: ChunkRun[];
  }

  interface ChunkRun {
    index: number;
    time: string | null;
    offset_us: number | null;
    gaps_us: number[];
  }

  interface Prefill {
    start_ms: number;
    end_ms: number;
    timed: boolean;
    request_id?: string;
    tenant?: string;
    uncached_input_tokens?: number;
  }

  interface ErrorBudget {
    slo: string;
    objective: number | null;
    eligible: number;
    bad: number;
    allowed_bad: number | null;
    spent: number | null;
  }

  interface Invoice {
    number: string | null;
    status: "draft" | "closed";
    month: string;
    currency: string;
    requests: number;
    unpriced_requests: number;
    total: string;
    lines: {
      description: string;
      tokens: number | null;
      rate_per_million: string | null;
      amount: string;
    }[];
  }

  interface Status {
    state: string;
    reasons: string[];
    version: string;
    roles: string[];
    streams_state: string | null;
    lag: { streams_records: number | null; sink_records: number | null };
    config: { faults: string[]; restart_required: string[] };
    events: Record<string, number>;
    open_requests: number;
    rerouted: number;
    expired: number;
    dead_letters: Record<string, number>;
    freshness_seconds: number | null;
  }

  interface Reason {
    fault: string;
    reason: string;
    letters: number;
    replayed: number;
    last: string;
  }

  interface Routes {
    alerts: Alerts;
    dashboard: Context;
    "dashboard/prefills": { prefills: Prefill[]; truncated: boolean };
    "dashboard/slos": { slos: Slo[] };
    "dead-letters/reasons": { reasons: Reason[] };
    explain: Explanation;
    invoices: { month: string; invoices: Invoice[]; notes: string[] };
    "invoices/closed": { invoices: Invoice[] };
    report: { tenants: { current: { error_budgets: ErrorBudget[] } }[] };
    requests: { requests: Request[]; next_cursor: string | null };
    [request: `requests/${string}`]: Request;
    series: Series;
    status: Status;
    summary: { groups: Group[] };
  }
}
