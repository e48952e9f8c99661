import { describeCause } from "../base/causes.js";
import { MINUTE, moment } from "../base/clock.js";
import { h } from "../base/dom.js";
import { duration } from "../base/format.js";
import { freshLink } from "../base/location.js";

/**
 * @param {Api.Alert[]} alerts
 * @param {Api.Context} server
 */
export function alertList(alerts, server) {
  return h(
    "ul",
    { class: "alerts" },
    ...alerts.map((alert) => h("li", {}, ...alertLine(alert, server), action(alert))),
  );
}

/**
 * @param {Api.Alert} alert
 * @param {Api.Context} server
 */
export function alertLine(alert, server) {
  const firing = alert.state === "firing";
  const lastedMs = Date.parse(alert.resolved_at ?? server.now) - Date.parse(alert.started_at);
  const unitMs = lastedMs < 2 * MINUTE ? 1000 : MINUTE;
  const lasted = duration(Math.max(1, Math.round(lastedMs / unitMs)) * unitMs);
  const tone = alert.severity === "page" ? "bad" : "warn";
  const details = [
    `${firing ? "Since " : ""}${moment(alert.started_at)}, for ${lasted}`,
    alert.cause && `Likely cause: ${describeCause(alert.cause).title}`,
  ];
  return [
    h("span", { class: `badge ${firing ? tone : ""}` }, firing ? alert.severity : "resolved"),
    h(
      "div",
      { class: "what" },
      h("p", {}, alert.summary),
      h("p", { class: "muted" }, details.filter(Boolean).join(" · ")),
    ),
  ];
}

/** @param {Api.Alert} alert */
function action({ id, kind, model, tenant, started_at }) {
  return kind.startsWith("budget")
    ? h("a", { class: "button", href: freshLink("tenant", { name: tenant }) }, "Spend")
    : h(
        "a",
        { class: "button", href: freshLink("why", { alert: id, at: started_at, model, tenant }) },
        "Why?",
      );
}

/**
 * When each alert about latency or errors fired.
 *
 * @param {Api.Alert[]} alerts
 * @returns {Span[]}
 */
export function firingSpans(alerts) {
  return alerts
    .filter((alert) => !alert.kind.startsWith("budget"))
    .map(({ started_at, resolved_at }) => ({
      from: Date.parse(started_at),
      to: resolved_at === null ? Infinity : Date.parse(resolved_at),
    }));
}
