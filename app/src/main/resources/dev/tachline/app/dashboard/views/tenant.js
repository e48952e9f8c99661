import { ApiError } from "../base/api.js";
import { h, styled } from "../base/dom.js";
import { UNKNOWN, count, duration, percent } from "../base/format.js";
import { go, linkTo, linkWith } from "../base/location.js";
import { nameOf, term } from "../base/terms.js";
import { spendChart } from "../charts/load.js";
import { goodputChart, latencyChart } from "../charts/quality.js";
import { stepsOf } from "../charts/steps.js";
import { headline } from "../parts/figures.js";
import { invoicePanels } from "../parts/invoices.js";
import { grid, heading, note, nothingFinished, panel } from "../parts/panels.js";
import { judged, named, table } from "../parts/table.js";
import { groupTable } from "./groups.js";

const MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;

/** @type {View} */
export const tenant = {
  title: "Tenant",
  tab: "tenants",
  ranged: true,
  live: true,
  filters: ["model", "use_case", "labels.*"],
  async render(scope) {
    const { get, params, server, span } = scope;
    const name = server.tenant ?? params.get("name");
    if (!name) {
      throw new ApiError(404, "This link names no tenant. Choose one under Tenants.");
    }
    const selection = { ...scope.selection, tenant: name };
    const isPast = span.to < Date.parse(server.now) - 60_000;
    const asked = MONTH.exec(params.get("month") ?? "")?.[0];
    const month = asked ?? (isPast ? new Date(span.to - 1).toISOString().slice(0, 7) : null);
    const [totals, models, series, { slos }, report, bills, closed] = await Promise.all([
      get("summary", { ...selection, group_by: "none" }),
      get("summary", { ...selection, group_by: "model" }),
      get("series", selection),
      get("dashboard/slos", selection),
      get("report", { tenant: name, month }),
      get("invoices", { tenant: name, month }),
      get("invoices/closed", { tenant: name }),
    ]);
    const [total] = totals.groups;
    const backdrop = { steps: stepsOf(series, server), slos };
    const charts = () => [
      goodputChart(backdrop),
      latencyChart("ttft", backdrop),
      spendChart(backdrop, total.cost.currency),
    ];
    /** @type {(view: string, text: string, more?: Params) => Child} */
    const jump = (view, text, more) =>
      h("a", { class: "button", href: linkTo(view, { tenant: name, ...more }) }, text);
    return [
      heading(
        name,
        jump("overview", "All charts"),
        jump("requests", "Bad requests", { show: "bad" }),
      ),
      total ? headline(total, slos) : nothingFinished(scope),
      total && grid("three", ...charts()),
      total && panel("By model", null, groupTable("model", models.groups, slos, { tenant: name })),
      h("div", { class: "heading" }, h("h2", {}, "The whole month"), monthField(bills.month)),
      budgetPanel(report.tenants[0]?.current.error_budgets ?? [], slos),
      ...invoicePanels(name, bills, closed.invoices),
    ];
  },
};

/** @param {string} month */
function monthField(month) {
  const field = h("input", { type: "month", value: month, "aria-label": "Month" });
  field.addEventListener("change", () => {
    // A year that is still being typed starts with zeros.
    if (MONTH.test(field.value) && field.value >= "1970") {
      go(linkWith({ month: field.value }));
    }
  });
  return field;
}

/**
 * @param {Api.ErrorBudget[]} budgets
 * @param {Api.Slo[]} slos
 */
function budgetPanel(budgets, slos) {
  const targets = (/** @type {Api.ErrorBudget} */ budget) =>
    Object.entries(slos.find((slo) => slo.name === budget.slo)?.targets_ms ?? {})
      .map(([target, ms]) => `${nameOf(target)} ≤ ${duration(ms)}`)
      .join(", ") || UNKNOWN;
  return panel(
    term("budget", "SLOs and error budget"),
    null,
    budgets.length === 0
      ? note("No request was judged in this month.")
      : table(
          [
            { title: "SLO", text: true, cell: (row) => named(row.slo) },
            { title: "Targets", text: true, cell: targets },
            { title: "Objective", cell: (row) => percent(row.objective) },
            {
              key: "goodput",
              title: "Goodput",
              cell: (row) => percent(row.eligible > 0 ? 1 - row.bad / row.eligible : null),
            },
            { title: "Bad requests", cell: (row) => count(row.bad) },
            {
              title: "Allowed",
              cell: (row) => count(row.allowed_bad && Math.floor(row.allowed_bad)),
            },
            { key: "budget", title: "Budget spent", cell: (row) => spentCell(row.spent) },
          ],
          budgets,
        ),
  );
}

/** @param {number | null} spent */
function spentCell(spent) {
  const over = (spent ?? 0) > 1;
  const used = styled(h("i"), { width: `${100 * Math.min(1, spent ?? 0)}%` });
  return h(
    "span",
    { class: "gauged" },
    judged(percent(spent), over),
    h("span", { class: over ? "gauge over" : "gauge" }, used),
  );
}
