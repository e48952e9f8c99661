/**
 * A silence between two chunks, in milliseconds from the request's arrival.
 *
 * @typedef {{from: number, to: number, ms: number, beforeChunk: number}} Gap
 */

/**
 * All that is known of one request's life.
 *
 * @typedef {object} Story
 * @property {Api.Request} request
 * @property {Gap[]} gaps
 * @property {number} stallMs a longer gap is a stall
 * @property {Api.Prefill[]} prefills
 * @property {boolean} truncated whether there were more prefills
 */

/**
 * Every known gap. None is made up across missing chunks. Without an arrival, time counts from the
 * first known chunk.
 *
 * @param {Pick<Api.Request, "timeline">} request
 * @returns {Gap[]}
 */
export function gapsOf({ timeline = [] }) {
  const originMs = Date.parse(timeline[0]?.time ?? "");
  return timeline.flatMap(({ index, time, offset_us, gaps_us }) => {
    let micros = offset_us ?? (1000 * (Date.parse(time ?? "") - originMs) || 0);
    return gaps_us.map((gap, position) => ({
      from: micros / 1000,
      to: (micros += gap) / 1000,
      ms: gap / 1000,
      beforeChunk: index + position + 1,
    }));
  });
}

/**
 * The prefills that may explain a stall, those with the most to process first. Each takes up a
 * quarter of it or more, since several can run back to back.
 *
 * @param {Gap} gap
 * @param {Api.Prefill[]} prefills
 */
export function prefillsDuring(gap, prefills) {
  /** @param {Api.Prefill} prefill */
  const overlap = (prefill) =>
    Math.min(gap.to, prefill.end_ms) - Math.max(gap.from, prefill.start_ms);
  return prefills
    .filter((prefill) => overlap(prefill) >= gap.ms / 4)
    .sort((one, other) => (other.uncached_input_tokens ?? 0) - (one.uncached_input_tokens ?? 0));
}

/**
 * Events give a stage's length and not its start, so the usual ones are placed in their usual
 * order: back from the first token, and a KV-cache transfer after it.
 *
 * @param {Pick<Api.Request, "stages_ms" | "latency_ms">} request
 * @returns {(Span & {name: string})[]}
 */
export function placeStages({ stages_ms, latency_ms: { ttft } }) {
  if (ttft === undefined) {
    return [];
  }
  const placed = [];
  let to = ttft;
  for (const name of ["prefill", "queue", "retrieval", "network"]) {
    if (name in stages_ms) {
      placed.unshift({ name, from: to - stages_ms[name], to });
      to -= stages_ms[name];
    }
  }
  if ("kv_transfer" in stages_ms) {
    placed.push({ name: "kv_transfer", from: ttft, to: ttft + stages_ms.kv_transfer });
  }
  return placed;
}

/**
 * Deals spans into as few rows as keep them apart, or into {@link maxRows} where that is too few.
 *
 * @template {Span} Item
 * @param {Item[]} items in order of start
 * @param {number} maxRows
 */
export function intoRows(items, maxRows) {
  /** @type {Item[][]} */
  const rows = [];
  for (const item of items) {
    const free = rows.find((row) => row[row.length - 1].to <= item.from);
    if (free || rows.length === maxRows) {
      (free ?? rows[maxRows - 1]).push(item);
    } else {
      rows.push([item]);
    }
  }
  return rows;
}
