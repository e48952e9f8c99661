import { moment } from "../base/clock.js";

const STALE_AFTER_MS = 30_000;

/** @param {Api.Context} server */
export function isStale({ now, pipeline_clock }) {
  return pipeline_clock !== null && Date.parse(now) - Date.parse(pipeline_clock) > STALE_AFTER_MS;
}

/**
 * A warning if the pipeline is behind, where missing data would look like a quiet fleet.
 *
 * @param {Api.Context} server
 */
export function staleness(server) {
  return isStale(server)
    ? `Stale: the pipeline is behind. Requests and alerts after ${moment(server.pipeline_clock ?? 0)} may be missing.`
    : null;
}
