import { h } from "./dom.js";
import { words } from "./format.js";

/** @type {Record<string, [name: string, definition: string]>} */
const TERMS = {
  goodput: [
    "Goodput",
    "The share of eligible requests that met every target of their SLO at once. Errors and lost requests are bad. Throttled and invalid ones are left out.",
  ],
  ttft: [
    "TTFT",
    "Time to first token: from a request's arrival to the first chunk of its answer, queueing included.",
  ],
  tpot: [
    "TPOT",
    "Time per output token: (end-to-end time − TTFT) / (tokens − 1). It is a mean for each request, so it hides stalls.",
  ],
  itl: [
    "ITL",
    "Inter-token latency: every gap between two chunks of an answer. Its target applies to each request's longest gap.",
  ],
  ttft_p50: ["Median TTFT", "Half of the requests had their first token sooner than this."],
  e2e: ["End to end", "From a request's arrival to its finish."],
  max_gap: ["Longest gap", "A request's longest silence between two chunks."],
  ttst: ["TTST", "Time from the first chunk to the second. A KV-cache transfer shows here."],
  ttfa: ["TTFA", "Time from arrival to the first chunk of answer text, after any reasoning."],
  requests: ["Requests", "Requests of every status that finished in this range."],
  throughput: [
    "Throughput",
    "Requests a second. When more arrive than finish, a queue is growing. Good ones met their SLO.",
  ],
  output: ["Output tokens", "Output tokens a second, counted when their request finishes."],
  open: [
    "Open requests",
    "Requests that had begun and not finished. Those sent whole or late are never seen open, so the chart also works the average out from their durations.",
  ],
  spend: [
    "Spend",
    "Billable tokens at the prices in force when each request arrived, before credits.",
  ],
  failures: ["Failures", "Requests that ended in an error, or were lost: their end never came."],
  cache: ["Cache hits", "Cached input tokens as a share of all input tokens."],
  heatmap: [
    "Latency heat map",
    "How many samples fell in each band of latency. Two stripes mean two populations, which a percentile hides.",
  ],
  bands: ["TTFT bands", "The share of successful requests by how long the first token took."],
  stages: [
    "Latency budget",
    "The mean time that a successful request spent in each stage. Means add up, where percentiles do not.",
  ],
  budget: [
    "Error budget",
    "The bad requests that the objective allows: 1 in 100 for 99%. Over 100% spent, the SLO is missed.",
  ],
  stall: ["Stalls", "Gaps between two chunks that are longer than the ITL target allows."],
  freshness: [
    "Freshness",
    "How far the stored data is behind the server's clock. It stays low on an idle pipeline, and grows when a part is stuck.",
  ],
  streams_lag: ["Stream lag", "Event records in Kafka that have yet to be processed."],
  sink_lag: ["Database lag", "Results in Kafka that are not in the database yet."],
  accepted: ["Accepted", "Events that added something to a request."],
  duplicate: ["Duplicates", "Events that added nothing new, such as a sender's retries."],
  rejected: ["Rejected", "Events that could not be used. Each is kept as a dead letter."],
  rerouted: ["Rerouted", "Events that a producer put on the wrong partition. They still count."],
  expired: ["Expired", "Events that Kafka deleted before they were read. This is lost data."],
};

/** @param {string} key */
export function nameOf(key) {
  return Object.hasOwn(TERMS, key) ? TERMS[key][0] : words(key.replace("stage.", ""));
}

/** @param {string} key */
export function definitionOf(key) {
  return Object.hasOwn(TERMS, key) ? TERMS[key][1] : undefined;
}

/**
 * A metric's name, which shows its definition on hover and on focus.
 *
 * @param {string} key
 */
export function term(key, text = nameOf(key)) {
  return h("dfn", { tabindex: "0", "data-tip": definitionOf(key) }, text);
}
