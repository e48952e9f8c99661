import { UNKNOWN, compact, count, duration, money, percent } from "../base/format.js";
import { nameOf } from "../base/terms.js";
import { tiles } from "./panels.js";

/** @param {Api.Figures} figures */
export function failures({ requests }) {
  return requests.error + requests.lost;
}

/**
 * Whether a figure misses every SLO in play. With several, missing only some proves nothing.
 *
 * @param {Api.Slo[]} slos
 * @param {string} metric goodput, or a target's name
 * @param {number | null | undefined} value
 */
function missesAll(slos, metric, value) {
  return (
    value != null &&
    slos.length > 0 &&
    slos.every((slo) =>
      metric === "goodput" ? value < slo.objective : value > (slo.targets_ms[metric] ?? Infinity),
    )
  );
}

/** @param {Api.Figures} figures */
export function spend({ cost }) {
  const unpriced = cost.unpriced_requests > 0 && Number(cost.amount) === 0;
  return [
    unpriced ? UNKNOWN : money(cost.amount, cost.currency),
    ...Object.entries(cost.other_currencies ?? {}).map(([unit, amount]) => money(amount, unit)),
  ].join(" + ");
}

/**
 * The range at a glance.
 *
 * @param {Api.Figures} figures
 * @param {Api.Slo[]} slos
 */
export function headline(figures, slos) {
  const { goodput, latency_ms, requests, cost, tokens } = figures;
  return tiles([
    {
      key: "goodput",
      value: percent(goodput.ratio),
      detail: `${count(goodput.eligible - goodput.good)} bad of ${count(goodput.eligible)}`,
      bad: missesAll(slos, "goodput", goodput.ratio),
    },
    ...["ttft", "tpot", "itl", "e2e"].map((key) => ({
      key,
      title: `${nameOf(key)} p99`,
      value: duration(latency_ms[key]?.p99),
      detail: `median ${duration(latency_ms[key]?.p50)}`,
      bad: missesAll(slos, key, latency_ms[key]?.p99),
    })),
    { key: "requests", value: count(requests.total), detail: `${count(failures(figures))} failed` },
    {
      key: "spend",
      value: spend(figures),
      detail:
        cost.unpriced_requests > 0
          ? `${count(cost.unpriced_requests)} without a price`
          : `${compact(tokens.input + tokens.output)} tokens`,
    },
  ]);
}
