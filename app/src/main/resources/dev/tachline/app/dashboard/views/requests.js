import { moment } from "../base/clock.js";
import { dropdown, h } from "../base/dom.js";
import { count, duration } from "../base/format.js";
import { go, linkTo, linkWith } from "../base/location.js";
import { nameOf } from "../base/terms.js";
import { note, nothingFinished, panel } from "../parts/panels.js";
import { judged, named, table } from "../parts/table.js";
import { verdictBadge } from "../request/details.js";

const PAGE_ROWS = 50;
const METRICS = ["ttft", "tpot", "max_gap", "e2e"];
const SORTS = [...METRICS, "ttst", "ttfa", "time"];
const IDS = ["request_id", "parent_id", "trace_id"];

/** @type {Map<string, [text: string, search: Params]>} */
const KINDS = new Map([
  ["", ["All requests", {}]],
  ["bad", ["Missed their SLO", { verdict: "bad" }]],
  ["failed", ["Failed or throttled", { status: "error,lost,throttled" }]],
  ["cancelled", ["Cancelled", { status: "cancelled" }]],
]);

/** @typedef {import("../parts/table.js").Column<Api.Request>} Column */

/** @type {View} */
export const requests = {
  title: "Requests",
  tab: "requests",
  ranged: true,
  live: false,
  filters: ["model", "tenant", "use_case", "node", "labels.*"],
  crossesNodes: true,
  async render(scope) {
    const { get, params, selection } = scope;
    const sort = SORTS.find((each) => each === params.get("sort")) ?? "ttft";
    const show = params.get("show") ?? "";
    const id = params.get("find");
    const search = { ...selection, ...KINDS.get(show)?.[1], cursor: params.get("cursor") };
    const pages = await Promise.all(
      (id ? IDS.map((field) => ({ [field]: id })) : [search]).map((where) =>
        get("requests", { ...where, sort, limit: PAGE_ROWS }),
      ),
    );
    const found = pages.flatMap((page) => page.requests);
    const rows = [...new Map(found.map((row) => [row.request_id, row])).values()];
    const cursor = id ? null : pages[0].next_cursor;
    const order = {
      key: sort,
      descending: true,
      choose: (/** @type {string} */ key) => go(linkWith({ sort: key })),
    };
    const title = sort === "time" ? "Latest requests" : `Slowest requests: ${nameOf(sort)}`;
    return [
      panel(
        id ? "Requests with this id, at any time" : title,
        controls(show, id),
        rows.length > 0 ? table(columns(sort), rows, order) : note("None is stored."),
        h(
          "div",
          { class: "group pages" },
          params.has("cursor") && h("a", { class: "button", href: linkWith({}) }, "First page"),
          cursor && h("a", { class: "button", href: linkWith({ cursor }) }, `Next ${PAGE_ROWS}`),
        ),
      ),
      rows.length === 0 && !id && !show && nothingFinished(scope),
    ];
  },
};

/**
 * @param {string} show
 * @param {string | null} id
 */
function controls(show, id) {
  const label = "Request, parent or trace id";
  const field = h("input", { type: "search", value: id, placeholder: label, "aria-label": label });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    go(linkWith({ find: field.value.trim() }));
  };
  /** @type {[string, string][]} */
  const kinds = [...KINDS].map(([key, [text]]) => [key, text]);
  return h(
    "form",
    { class: "group", submit },
    dropdown("Show", kinds, show, (chosen) => go(linkWith({ show: chosen, find: null }))),
    field,
  );
}

/**
 * @param {string} sort
 * @returns {Column[]}
 */
function columns(sort) {
  const metrics = [...new Set([...METRICS, sort])].filter((key) => key !== "time");
  return [
    {
      title: "Request",
      text: true,
      cell: ({ request_id }) => named(request_id, linkTo("request", { id: request_id })),
    },
    {
      key: "time",
      title: "Finished",
      sortBy: (row) => row.finish,
      cell: (row) => moment(row.finish),
    },
    { title: "Result", text: true, cell: verdictBadge },
    ...metrics.map((key) => ({
      key,
      title: nameOf(key),
      sortBy: (/** @type {Api.Request} */ row) => row.latency_ms[key],
      cell: (/** @type {Api.Request} */ { latency_ms, slo }) =>
        judged(duration(latency_ms[key]), slo.missed.includes(key.replace("max_gap", "itl"))),
    })),
    { title: "Tokens in", cell: ({ tokens }) => count(tokens.input) },
    { title: "Out", cell: ({ tokens }) => count(tokens.output) },
    { title: "Tenant", text: true, cell: (row) => named(row.tenant) },
    { title: "Model", text: true, cell: (row) => named(row.model) },
    { title: "Node", text: true, cell: (row) => named(row.node) },
  ];
}
