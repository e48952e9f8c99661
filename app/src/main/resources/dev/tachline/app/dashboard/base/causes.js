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
