import { messageOf } from "../base/api.js";
import { h } from "../base/dom.js";
import { counted } from "../base/format.js";
import { linkTo } from "../base/location.js";
import { bounds } from "../base/range.js";
import * as load from "../charts/load.js";
import { goodputChart, latencyChart } from "../charts/quality.js";
import { stepsOf } from "../charts/steps.js";
import { alertList, firingSpans } from "../parts/alert-list.js";
import { headline } from "../parts/figures.js";
import { grid, note, nothingFinished, notice, panel } from "../parts/panels.js";
import { isStale } from "../shell/staleness.js";

const LISTED_ALERTS = 3;

/** @type {View} */
export const overview = {
  title: "Overview",
  tab: "overview",
  ranged: true,
  live: true,
  filters: ["model", "tenant", "use_case", "node", "labels.*"],
  async render(scope) {
    const { get, selection, server } = scope;
    const [{ groups }, series, { slos }, alerts] = await Promise.all([
      get("summary", { ...selection, group_by: "none" }),
      get("series", selection),
      get("dashboard/slos", selection),
      alertsOf(scope).catch(messageOf),
    ]);
    const known = typeof alerts !== "string";
    const banner = known
      ? alertPanel(alerts, scope)
      : notice("bad", `Alerts cannot be read. ${alerts}`);
    const steps = stepsOf(series, server);
    // Requests that hang never finish, and are the last thing to hide.
    if (groups.length === 0 && !steps.points.some(Boolean)) {
      return [banner, nothingFinished(scope)];
    }
    const [total] = groups;
    const backdrop = { steps, slos, tinted: known ? firingSpans(alerts.during) : [] };
    return [
      total ? headline(total, slos) : nothingFinished(scope),
      banner,
      grid(
        "three",
        goodputChart(backdrop),
        ...["ttft", "tpot", "itl", "e2e"].map((metric) => latencyChart(metric, backdrop)),
        load.throughputChart(backdrop),
      ),
      grid(
        "four",
        load.openChart(backdrop),
        load.outputChart(backdrop),
        load.failureChart(backdrop),
        total && load.spendChart(backdrop, total.cost.currency),
      ),
      note(
        "Click a spike to list its slowest requests. Drag across a chart to zoom in and ask why. " +
          "A red tint marks where an alert fired.",
      ),
    ];
  },
};

/**
 * The alerts that concern the filters: those that fire now, and those of the span.
 *
 * @param {Scope} scope
 */
export async function alertsOf({ get, span, filters: { model, node, tenant } }) {
  const [firing, inSpan] = await Promise.all([
    get("alerts", { state: "firing", tenant }),
    get("alerts", { ...bounds(span), tenant }),
  ]);
  // An alert that names no model or node is about all of them.
  const concerns = (/** @type {Api.Alert} */ alert) =>
    (!model || (alert.model ?? model) === model) && (!node || (alert.node ?? node) === node);
  return {
    firing: firing.alerts
      .filter(concerns)
      .sort((one, other) => one.severity.localeCompare(other.severity)),
    during: inSpan.alerts.filter(concerns),
    truncated: firing.truncated || inSpan.truncated,
  };
}

/**
 * @param {{firing: Api.Alert[], during: Api.Alert[]}} alerts
 * @param {Scope} scope
 */
function alertPanel({ firing, during }, { server, filters }) {
  const none = `No ${Object.keys(filters).length > 0 ? "matching " : ""}alert is firing`;
  const resolved = during.filter((alert) => alert.state === "resolved").length;
  const text = resolved > 0 ? `All alerts, with ${resolved} resolved` : "All alerts";
  const section = panel(
    firing.length > 0 ? `${counted(firing.length, "alert")} firing now` : none,
    h("a", { href: linkTo("alerts") }, text),
    firing.length > 0 && alertList(firing.slice(0, LISTED_ALERTS), server),
  );
  section.classList.toggle("firing", firing.length > 0);
  section.classList.toggle("calm", firing.length === 0 && !isStale(server));
  return section;
}
