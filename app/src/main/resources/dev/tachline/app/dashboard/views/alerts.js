import { alertList } from "../parts/alert-list.js";
import { note, panel } from "../parts/panels.js";
import { alertsOf } from "./overview.js";

/** @type {View} */
export const alerts = {
  title: "Alerts",
  tab: "alerts",
  ranged: true,
  live: true,
  filters: ["model", "tenant", "node"],
  crossesNodes: true,
  async render(scope) {
    const { firing, during, truncated } = await alertsOf(scope);
    const resolved = during.filter((alert) => alert.state === "resolved");
    /** @type {(title: string, found: Api.Alert[]) => Child} */
    const list = (title, found) =>
      panel(title, null, found.length > 0 ? alertList(found, scope.server) : note("None."));
    return [
      list("Firing now", firing),
      list("Resolved, and fired in this range", resolved),
      truncated && note("There are more. Narrow the range or the filters."),
    ];
  },
};
