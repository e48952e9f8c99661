import { describeCause } from "../base/causes.js";
import { h } from "../base/dom.js";
import { during, freshLink } from "../base/location.js";
import { nameOf } from "../base/terms.js";
import { slowestBy } from "../charts/quality.js";
import { facts, panel } from "./panels.js";
import { named } from "./table.js";

/**
 * @param {Api.Finding} finding
 * @param {Span} span
 * @param {Params} filters of the question
 */
export function findingPanel(finding, span, filters) {
  const { cause, metric, model, tenant, node, evidence, inferred } = finding;
  const { title, advice } = describeCause(cause);
  const failed = metric === "error_rate";
  const when = during(span);
  // The finding's tenant is the source. Those who were hurt may be anyone.
  const search = { ...filters, ...when, model, node };
  const hurt = freshLink("requests", {
    ...search,
    ...(failed ? { show: "failed" } : slowestBy(metric)),
  });
  const section = panel(
    title,
    h(
      "a",
      { class: "button primary", href: hurt },
      failed ? "Failed requests" : "Slowest requests",
    ),
    h("p", { class: "evidence" }, evidence),
    facts([
      ["Hurt", nameOf(metric)],
      ["Model", named(model)],
      ["Source tenant", tenant && named(tenant, freshLink("tenant", { name: tenant, ...when }))],
      ["Source node", node && named(node)],
      ["Basis", inferred && "Inferred: no event times the cause itself"],
      ["What to try", advice],
    ]),
  );
  section.classList.add("finding");
  section.dataset.cause = cause;
  return section;
}
