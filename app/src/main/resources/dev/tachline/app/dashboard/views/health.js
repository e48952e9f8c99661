import { moment } from "../base/clock.js";
import { h } from "../base/dom.js";
import { count, duration, percent, words } from "../base/format.js";
import { facts, heading, note, notice, panel, tiles } from "../parts/panels.js";
import { table } from "../parts/table.js";
import { isStale } from "../shell/staleness.js";

const LISTED_REASONS = 100;

/** @type {View} */
export const health = {
  title: "Health",
  tab: "health",
  ranged: false,
  live: true,
  filters: [],
  async render({ get, server }) {
    const [status, letters] = await Promise.all([
      get("status"),
      server.role === "admin" ? get("dead-letters/reasons") : null,
    ]);
    const { state, lag, events, freshness_seconds } = status;
    const stale = isStale(server);
    /** @type {(key: string, records: number | null) => import("../parts/panels.js").Tile} */
    const lagTile = (key, records) => ({
      key,
      value: count(records),
      detail: records === null ? "runs in another process" : "records",
    });
    /** @param {string} key */
    const eventTile = (key) => ({
      key,
      value: count(events[key]),
      detail: events.read > 0 ? `${percent(events[key] / events.read)} of all events` : "events",
    });
    return [
      heading(
        "Pipeline health",
        h("span", { class: `badge ${state === "ready" ? "good" : "bad"}` }, state),
      ),
      ...status.reasons.map((reason) => notice("bad", reason)),
      ...status.config.faults.map((fault) => notice("bad", `Not reloaded: ${fault}`)),
      ...status.config.restart_required.map((name) => notice("bad", `${name} needs a restart.`)),
      tiles([
        {
          key: "freshness",
          value: duration(freshness_seconds && 1000 * freshness_seconds),
          detail: stale ? "stale" : "behind the clock",
          bad: stale,
        },
        lagTile("streams_lag", lag.streams_records),
        lagTile("sink_lag", lag.sink_records),
        { key: "open", value: count(status.open_requests), detail: "now" },
      ]),
      tiles([
        ...["accepted", "duplicate", "rejected"].map(eventTile),
        { key: "rerouted", value: count(status.rerouted), detail: "events" },
        { key: "expired", value: count(status.expired), detail: "events", bad: status.expired > 0 },
      ]),
      deadLetterPanel(status.dead_letters, letters?.reasons),
      panel(
        "This process",
        null,
        facts([
          ["Version", status.version],
          ["Roles", status.roles.join(", ")],
          ["Kafka Streams", status.streams_state],
        ]),
      ),
    ];
  },
};

/**
 * @param {Record<string, number>} byFault
 * @param {Api.Reason[]} [reasons] they quote what was sent, so only an admin has them
 */
function deadLetterPanel(byFault, reasons) {
  const faults = Object.entries(byFault).filter(([, letters]) => letters > 0);
  if (faults.length === 0) {
    return panel("Dead letters", null, note("None. Every event could be used."));
  }
  if (!reasons) {
    return panel(
      "Dead letters by fault",
      null,
      facts(faults.map(([fault, letters]) => [words(fault), count(letters)])),
      note("An admin's key also shows each reason."),
    );
  }
  return panel(
    "Dead letters by reason",
    null,
    table(
      [
        { title: "Fault", text: true, cell: (row) => words(row.fault) },
        { title: "Reason", text: true, cell: (row) => h("span", { class: "prose" }, row.reason) },
        { title: "Letters", cell: (row) => count(row.letters) },
        { title: "Replayed", cell: (row) => count(row.replayed) },
        { title: "Last", cell: (row) => moment(row.last) },
      ],
      reasons.slice(0, LISTED_REASONS),
    ),
    note(
      reasons.length > LISTED_REASONS && `These are the ${LISTED_REASONS} most common. `,
      h("code", {}, "./tachline dead-letters"),
      " shows and replays them.",
    ),
  );
}
