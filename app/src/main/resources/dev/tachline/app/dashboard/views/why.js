import { ApiError } from "../base/api.js";
import { describeNoFinding } from "../base/causes.js";
import { MINUTE, iso, period } from "../base/clock.js";
import { h } from "../base/dom.js";
import { count } from "../base/format.js";
import { during, freshLink } from "../base/location.js";
import { bounds } from "../base/range.js";
import { failureChart, openChart } from "../charts/load.js";
import { goodputChart, latencyChart } from "../charts/quality.js";
import { onset, stepsOf } from "../charts/steps.js";
import { alertLine } from "../parts/alert-list.js";
import { findingPanel } from "../parts/finding.js";
import { grid, heading, note, panel } from "../parts/panels.js";
import { named, table } from "../parts/table.js";

/** @typedef {{span: Span, filters: Params, alert?: Api.Alert}} Question */

/** @type {View} */
export const why = {
  title: "Why?",
  tab: "alerts",
  ranged: false,
  live: false,
  filters: [],
  async render(scope) {
    const { get, params, server } = scope;
    // A drag on one of its charts asks again, about that range.
    const { span, filters, alert } =
      params.has("alert") && !params.has("from") ? await ofAlert(scope) : ofRange(params);
    const lengthMs = span.to - span.from;
    const now = Date.parse(server.now);
    const around = {
      from: span.from - Math.max(lengthMs, 5 * MINUTE),
      to: Math.max(span.to, Math.min(now - 10_000, span.to + lengthMs / 2)),
    };
    const [{ findings, compared, notes }, series, { slos }] = await Promise.all([
      get("explain", { ...filters, ...(alert ? { at: iso(span.from) } : bounds(span)) }),
      get("series", { ...filters, ...bounds(around) }),
      get("dashboard/slos", { ...filters, ...bounds(around) }),
    ]);
    const backdrop = { steps: stepsOf(series, server), slos, tinted: [span] };
    const metric = findings[0]?.metric ?? "ttft";
    const slowest = freshLink("requests", { ...filters, ...during(span), show: "bad" });
    const charts = freshLink("overview", { ...filters, ...during(around) });
    return [
      heading(
        `What got worse, ${period(span)}`,
        h("a", { class: "button end", href: charts }, "All charts"),
        h("a", { class: "button", href: slowest }, "Bad requests"),
      ),
      alert && alertPanel(alert, server, findings.length === 0),
      ...findings.map((finding) => findingPanel(finding, span, filters)),
      findings.length === 0 && noFinding(compared.length > 0, alert, scope),
      grid(
        "three",
        metric === "error_rate" ? failureChart(backdrop) : latencyChart(metric, backdrop),
        goodputChart(backdrop),
        openChart(backdrop),
      ),
      compared.length > 0 && panel("What was compared", null, comparison(compared)),
      ...notes.map((text) => note(text)),
    ];
  },
};

/**
 * @param {URLSearchParams} params
 * @returns {Question}
 */
function ofRange(params) {
  const [from, to] = ["from", "to"].map((name) => Date.parse(params.get(name) ?? ""));
  if (!(from < to)) {
    throw new ApiError(400, "This link names no range. Drag across a chart, then choose Why?");
  }
  const filters = { model: params.get("model"), tenant: params.get("tenant") };
  return { span: { from, to }, filters };
}

/**
 * @param {Scope} scope
 * @returns {Promise<Question>}
 */
async function ofAlert({ get, params, server }) {
  const firedAt = Date.parse(params.get("at") ?? "");
  const firing = bounds({ from: firedAt || 0, to: (firedAt || 0) + 1000 });
  const { alerts } = await get("alerts", { ...firing, limit: 50_000 });
  const alert = alerts.find(
    (each) => each.id === params.get("alert") && Date.parse(each.started_at) === firedAt,
  );
  if (!alert) {
    throw new ApiError(404, "This alert is no longer kept. Select its time on a chart instead.");
  }
  const filters = { model: alert.model, tenant: alert.tenant };
  const to = Math.min(Date.parse(alert.resolved_at ?? server.now), firedAt + 5 * MINUTE);
  const lookBack = bounds({ from: firedAt - 30 * MINUTE, to });
  const steps = stepsOf(await get("series", { ...filters, ...lookBack }), server);
  const from = onset(steps, firedAt) ?? firedAt - MINUTE;
  return { span: { from, to: Math.ceil(to / 1000) * 1000 }, filters, alert };
}

/**
 * @param {Api.Alert} alert
 * @param {Api.Context} server
 * @param {boolean} unexplained its own, rougher evidence is shown only for want of a finding
 */
function alertPanel(alert, server, unexplained) {
  const hit = alert.tenants.slice(0, 8).map((each) => `${each.tenant} (${count(each.requests)})`);
  return panel(
    "The alert",
    null,
    h("ul", { class: "alerts" }, h("li", {}, ...alertLine(alert, server))),
    unexplained && alert.evidence && note(alert.evidence),
    hit.length > 0 && note(`Tenants hit most, with their requests: ${hit.join(", ")}`),
  );
}

/**
 * @param {boolean} judged
 * @param {Api.Alert | undefined} alert
 * @param {Scope} scope
 */
function noFinding(judged, alert, { server, redraw }) {
  const ageMs = alert ? Date.parse(server.now) - Date.parse(alert.started_at) : null;
  const { title, advice, early } = describeNoFinding(judged, ageMs);
  return panel(title, early && h("button", { click: redraw }, "Ask again"), note(advice));
}

/** @param {Api.Explanation["compared"]} compared */
function comparison(compared) {
  const when = (/** @type {Api.Side} */ { from, to }) =>
    period({ from: Date.parse(from), to: Date.parse(to) });
  return table(
    [
      { title: "Model", text: true, cell: (row) => named(row.model) },
      { title: "Arrivals before", text: true, cell: (row) => when(row.before) },
      { title: "Requests", cell: (row) => count(row.before.requests) },
      { title: "Arrivals after", text: true, cell: (row) => when(row.after) },
      { title: "Requests", cell: (row) => count(row.after.requests) },
    ],
    compared,
  );
}
