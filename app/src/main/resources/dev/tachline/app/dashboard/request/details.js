import { day, wallTime } from "../base/clock.js";
import { h } from "../base/dom.js";
import { UNKNOWN, count, duration, words } from "../base/format.js";
import { freshLink, linkTo } from "../base/location.js";
import { nameOf } from "../base/terms.js";
import { facts, panel, tiles } from "../parts/panels.js";
import { named } from "../parts/table.js";

/** @param {Api.Request} request */
export function verdictBadge({ status, slo }) {
  const missed = slo.missed.length > 0 && `missed ${slo.missed.map(nameOf).join(", ")}`;
  const text = [status !== "ok" && status, missed].filter(Boolean).join(", ") || slo.verdict;
  const tone = ["good", "bad"].includes(slo.verdict) ? slo.verdict : "";
  return h("span", { class: `badge plain ${tone}` }, text);
}

/** @param {Api.Request} request */
export function requestTiles({ latency_ms, slo, cost }) {
  const keys = ["ttft", "ttst", "ttfa", "tpot", "max_gap", "e2e"];
  const figures = keys
    .filter((key) => key !== "ttfa" || key in latency_ms)
    .map((key) => {
      const target = key.replace("max_gap", "itl");
      const limit = slo.targets_ms?.[target];
      return {
        key,
        value: duration(latency_ms[key]),
        detail: limit === undefined ? "no target" : `target ${duration(limit)}`,
        bad: slo.missed.includes(target),
      };
    });
  const unpaid = cost.billable ? "no price" : "not billed";
  return tiles([
    ...figures,
    { key: "spend", title: "Cost", value: cost.amount ?? UNKNOWN, detail: cost.currency ?? unpaid },
  ]);
}

/** @param {Api.Request} request */
export function detailPanel(request) {
  const { tenant, model, tokens, parent_id, trace_id } = request;
  /** @type {(id: string | null) => Child} */
  const related = (id) => id && named(id, freshLink("requests", { find: id, sort: "time" }));
  /** @type {(time: string | null) => Child} */
  const exactly = (time) => time && `${day(time)} ${wallTime(time).slice(11)}`;
  /** @type {<Value>(pairs: Record<string, Value>, show: (value: Value) => string) => string} */
  const listed = (pairs, show) =>
    Object.entries(pairs)
      .map(([name, value]) => name + show(value))
      .join(", ");
  const flags = Object.keys(request.flags).filter((flag) => request.flags[flag]);
  const reasoning = tokens.reasoning > 0 ? `, ${count(tokens.reasoning)} of them reasoning` : "";
  return panel(
    "Details",
    null,
    facts([
      ["Tenant", named(tenant, linkTo("tenant", { name: tenant, tenant: null, node: null }))],
      ["Model", named(model, linkTo("overview", { model }))],
      ["Node", request.node],
      ["Use case", request.use_case],
      ["SLO", request.slo.name],
      [
        "Status",
        [request.status, request.http_status, request.error_type].filter(Boolean).join(" "),
      ],
      ["Arrived", exactly(request.arrival)],
      ["Finished", exactly(request.finish)],
      ["Input tokens", `${count(tokens.input)}, ${count(tokens.cached_input)} of them cached`],
      ["Output tokens", count(tokens.output) + reasoning],
      ["Chunks", request.chunks !== null && count(request.chunks)],
      ["Stages", listed(request.stages_ms, (ms) => ` ${duration(ms)}`)],
      ["Labels", listed(request.labels, (value) => `=${value}`)],
      ["Flags", flags.map(words).join(", ")],
      ["Parent id", related(parent_id)],
      ["Trace id", related(trace_id)],
    ]),
  );
}
