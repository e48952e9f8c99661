import { alerts } from "./alerts.js";
import { distributions } from "./distributions.js";
import { groupsView } from "./groups.js";
import { health } from "./health.js";
import { overview } from "./overview.js";
import { request } from "./request.js";
import { requests } from "./requests.js";
import { tenant } from "./tenant.js";
import { why } from "./why.js";

/** Each view, by its name in a link. */
export const VIEWS = new Map(
  Object.entries({
    overview,
    distributions,
    tenants: groupsView("tenant", ["model", "tenant", "use_case", "labels.*"]),
    models: groupsView("model", ["model", "tenant", "use_case", "node", "labels.*"]),
    nodes: groupsView("node", ["model", "node", "labels.*"]),
    tenant,
    requests,
    request,
    alerts,
    why,
    health,
  }),
);
