import { h, styled } from "../base/dom.js";
import { compact, count, duration, percent, words } from "../base/format.js";
import { linkTo } from "../base/location.js";
import { nameOf } from "../base/terms.js";
import { failures, spend } from "../parts/figures.js";
import { nothingFinished, panel } from "../parts/panels.js";
import { judged, named, sortableTable } from "../parts/table.js";

/** @typedef {import("../parts/table.js").Column<Api.Group>} Column */

/**
 * A table with a row for each tenant, model or node.
 *
 * @param {string} dimension
 * @param {string[]} filters
 * @returns {View}
 */
export function groupsView(dimension, filters) {
  const title = `${words(dimension)}s`;
  return {
    title,
    tab: `${dimension}s`,
    ranged: true,
    live: true,
    filters,
    async render(scope) {
      const [{ groups }, { slos }] = await Promise.all([
        scope.get("summary", { ...scope.selection, group_by: dimension }),
        scope.get("dashboard/slos", scope.selection),
      ]);
      return groups.length === 0
        ? [nothingFinished(scope)]
        : [panel(title, null, groupTable(dimension, groups, slos))];
    },
  };
}

/**
 * @param {string} dimension
 * @param {Api.Group[]} groups
 * @param {Api.Slo[]} slos
 * @param {Params} [within] added to the link of each row
 */
export function groupTable(dimension, groups, slos, within = {}) {
  const lowestObjective = slos.length > 0 ? Math.min(...slos.map((slo) => slo.objective)) : 0;
  const link = (/** @type {string} */ name) =>
    dimension === "tenant"
      ? linkTo("tenant", { name, tenant: null, node: null })
      : linkTo("overview", {
          ...within,
          ...(dimension === "node" && { tenant: null, use_case: null }),
          [dimension]: name,
        });
  /** @type {Column[]} */
  const columns = [
    {
      key: "name",
      title: words(dimension),
      text: true,
      sortBy: ({ key }) => key[dimension],
      cell: ({ key }) => named(key[dimension], link(key[dimension])),
    },
    {
      key: "goodput",
      title: "Goodput",
      sortBy: ({ goodput }) => goodput.ratio,
      cell: ({ goodput: { ratio } }) => goodputCell(ratio, (ratio ?? 1) < lowestObjective),
    },
    figure("requests", "Requests", ({ requests }) => requests.total, count),
    figure("failures", "Failures", failures, count),
    figure("ttft_p50", "TTFT p50", ({ latency_ms }) => latency_ms.ttft?.p50, duration),
    ...["ttft", "tpot", "itl", "e2e"].map((key) =>
      figure(key, `${nameOf(key)} p99`, ({ latency_ms }) => latency_ms[key]?.p99, duration),
    ),
    figure("output", "Tokens/s", ({ throughput }) => throughput.output_tokens_per_s, compact),
    figure("cache", "Cache hits", (group) => group.cache_hit_share, percent),
    { key: "spend", title: "Spend", sortBy: ({ cost }) => Number(cost.amount), cell: spend },
  ];
  return sortableTable(columns, groups, "goodput");
}

/**
 * @param {string} key
 * @param {string} title
 * @param {(group: Api.Group) => number | null | undefined} sortBy
 * @param {import("../charts/axes.js").Format} format
 * @returns {Column}
 */
function figure(key, title, sortBy, format) {
  return { key, title, sortBy, cell: (group) => format(sortBy(group)) };
}

/**
 * @param {number | null} ratio
 * @param {boolean} bad
 */
function goodputCell(ratio, bad) {
  const good = styled(h("i"), { width: `${100 * (ratio ?? 0)}%` });
  return h(
    "span",
    { class: "gauged" },
    judged(percent(ratio), bad),
    ratio !== null && h("span", { class: "gauge goodput" }, good),
  );
}
