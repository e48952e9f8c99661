import { MINUTE } from "./clock.js";
import { words } from "./format.js";

/** @type {Map<string, [title: string, advice: string]>} */
const CAUSES = new Map([
  ["traffic_up", ["Traffic rose", "Add replicas, or limit the rate of the source."]],
  ["capacity_down", ["Capacity fell", "Look for nodes that stopped, restarted or were drained."]],
  [
    "longer_prompts",
    ["Prompts got longer", "Look for a change in a prompt template or in retrieved context."],
  ],
  [
    "cache_hits_down",
    ["Cache hits fell", "Check prefix-aware routing, evictions, and changes to shared prefixes."],
  ],
  [
    "slow_decode",
    ["Decoding slowed", "Check the GPUs for throttling, and drain the node if it is only one."],
  ],
  [
    "prefill_interference",
    [
      "Long prefills stall other answers",
      "Turn on chunked prefill, or route long prompts to a pool of their own.",
    ],
  ],
  [
    "kv_transfer",
    ["KV-cache transfer slowed", "Check the link between the prefill and the decode nodes."],
  ],
  ["slow_stage", ["A stage outside the engine slowed", "Check the service behind that stage."]],
  ["errors", ["Errors rose", "Open the failed requests to see their error types and nodes."]],
]);

/** @param {string} cause */
export function describeCause(cause) {
  const [title, advice] = CAUSES.get(cause) ?? [words(cause), ""];
  return { title, advice };
}

/**
 * What to say of a diagnosis with no finding. Under an alert, something did get worse.
 *
 * @param {boolean} judged whether there were enough requests to compare
 * @param {number | null} alertAgeMs null if the question is about a range
 */
export function describeNoFinding(judged, alertAgeMs) {
  if (alertAgeMs === null) {
    return {
      title: judged ? "Nothing got clearly worse" : "Too few requests to judge",
      advice:
        "The range is held against the time just before it. Start it where the trouble starts, " +
        "with some healthy traffic before.",
      early: false,
    };
  }
  if (alertAgeMs < 2 * MINUTE) {
    return {
      title: "Too early to name a cause",
      advice:
        "The diagnosis compares finished requests, and the slowest ones finish last. " +
        "This alert has only just fired, so ask again in half a minute.",
      early: true,
    };
  }
  return {
    title: judged ? "No clear cause" : "Too few requests to name a cause",
    advice:
      "The diagnosis needs finished requests from the trouble, and healthy ones before it. " +
      "If the trouble began at another time, drag across it on a chart.",
    early: false,
  };
}
