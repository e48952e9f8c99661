import { DAY, HOUR, MINUTE, iso } from "./clock.js";

/** @type {Map<string, {text: string, ms: number}>} */
export const RANGES = new Map([
  ["5m", { text: "Last 5 minutes", ms: 5 * MINUTE }],
  ["15m", { text: "Last 15 minutes", ms: 15 * MINUTE }],
  ["1h", { text: "Last hour", ms: HOUR }],
  ["3h", { text: "Last 3 hours", ms: 3 * HOUR }],
  ["12h", { text: "Last 12 hours", ms: 12 * HOUR }],
  ["24h", { text: "Last 24 hours", ms: DAY }],
  ["7d", { text: "Last 7 days", ms: 7 * DAY }],
  ["30d", { text: "Last 30 days", ms: 30 * DAY }],
]);

/** A window is stored about 2 s after it ends. One shown sooner would look like a drop. */
const SETTLING_MS = 4000;

/**
 * @typedef {object} Range
 * @property {string} name one of {@link RANGES}, or all, latest or fixed
 * @property {Span} span
 * @property {boolean} [unused] whether nothing at all is stored
 */

/**
 * The span that a link means now. One that names none gets the last hour or, if that is empty, the
 * latest data, so that an old file is found.
 *
 * @param {URLSearchParams} params
 * @param {Api.Context} server
 * @param {Get} get
 * @returns {Promise<Range>}
 */
export async function resolveRange(params, server, get) {
  const from = Date.parse(params.get("from") ?? "");
  const to = Date.parse(params.get("to") ?? "");
  if (from < to) {
    return { name: "fixed", span: { from, to } };
  }
  const asked = params.get("range") ?? "";
  if (RANGES.has(asked)) {
    return recent(asked, server);
  }
  const usual = recent("1h", server);
  const searches = asked === "all" || asked === "latest";
  if (!searches) {
    const { groups } = await get("summary", { ...bounds(usual.span), group_by: "none" });
    if (groups.length > 0) {
      return usual;
    }
  }
  const all = await extent(get, {});
  if (all === null) {
    return { ...usual, unused: true };
  }
  if (asked === "all") {
    return { name: "all", span: await narrow(get, all, Infinity) };
  }
  const span = await narrow(get, all, DAY);
  const justArrived = span.to > usual.span.to && span.from <= Date.parse(server.now);
  return justArrived && !searches ? usual : { name: "latest", span };
}

/** @param {Span} span */
export function bounds({ from, to }) {
  return { from: iso(from), to: iso(to) };
}

/**
 * @param {string} name
 * @param {Api.Context} server
 */
function recent(name, server) {
  const windowMs = server.window_seconds * 1000;
  const to = Math.floor((Date.parse(server.now) - SETTLING_MS) / windowMs) * windowMs;
  return { name, span: { from: to - (RANGES.get(name)?.ms ?? HOUR), to } };
}

/**
 * Closes in on the data, since a long span is measured in coarse steps.
 *
 * @param {Get} get
 * @param {Span & {stepMs: number}} known
 * @param {number} longestMs
 * @returns {Promise<Span>}
 */
async function narrow(get, known, longestMs) {
  const from = Math.max(known.from, known.to - Math.max(longestMs, known.stepMs));
  const closer = await extent(get, bounds({ from, to: known.to }));
  if (closer === null || closer.stepMs >= known.stepMs) {
    return closer ?? known;
  }
  return narrow(get, closer, longestMs);
}

/**
 * From the first to the last step in which a request finished.
 *
 * @param {Get} get
 * @param {Params} within
 */
async function extent(get, within) {
  const { series, step_seconds } = await get("series", within);
  const times = (series[0]?.points ?? [])
    .filter((point) => point.requests.total > 0)
    .map((point) => Date.parse(point.time));
  const stepMs = step_seconds * 1000;
  return times.length === 0 ? null : { from: times[0], to: Math.max(...times) + stepMs, stepMs };
}
