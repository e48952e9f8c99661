import { hasKey, keepKey } from "../base/api.js";
import { h } from "../base/dom.js";
import { here, linkTo } from "../base/location.js";
import { VIEWS } from "../views/index.js";
import { isDark, toggleTheme } from "./theme.js";

const OPERATOR_TABS = "overview distributions tenants models nodes requests alerts health";
const TENANT_TABS = "overview distributions models requests alerts tenant";

/** @typedef {{stale: boolean, paused: boolean, live: boolean}} State */

/**
 * @param {Api.Context | null} server null until the caller is known
 * @param {State} state
 * @param {{redraw: () => void, togglePause: () => void}} actions
 */
export function header(server, state, { redraw, togglePause }) {
  const switchTheme = () => {
    toggleTheme();
    redraw();
  };
  const signOut = () => {
    keepKey(null);
    location.reload();
  };
  return [
    h("a", { class: "brand", href: "#/" }, h("img", { src: "ui/icon.svg", alt: "" }), "Tachline"),
    server && tabs(server),
    h(
      "div",
      { class: "group end" },
      server?.simulated &&
        h(
          "span",
          { class: "badge warn", "data-tip": "A simulator made up this fleet and its incidents." },
          "Simulated data",
        ),
      server && pulse(state, togglePause),
      h("button", { class: "quiet", click: switchTheme }, isDark() ? "Light" : "Dark"),
      server && hasKey() && h("span", { class: "badge name" }, server.tenant ?? server.role),
      server && hasKey() && h("button", { class: "quiet", click: signOut }, "Sign out"),
    ),
  ];
}

/** @param {Api.Context} server */
function tabs({ role }) {
  const { view } = here();
  const names = (role === "tenant" ? TENANT_TABS : OPERATOR_TABS).split(" ");
  const current = names.includes(view) ? view : VIEWS.get(view)?.tab;
  return h(
    "nav",
    { "aria-label": "Views" },
    ...names.map((name) =>
      h(
        "a",
        { href: linkTo(name), "aria-current": name === current && "page" },
        name === "tenant" ? "Account" : VIEWS.get(name)?.title,
      ),
    ),
  );
}

/**
 * @param {State} state
 * @param {() => void} togglePause
 */
function pulse({ stale, paused, live }, togglePause) {
  if (stale) {
    return h("span", { id: "pulse", class: "badge bad" }, "Stale");
  }
  if (!live) {
    return h(
      "span",
      { id: "pulse", class: "badge", "data-tip": "This view stays as it is." },
      "Fixed",
    );
  }
  return h(
    "button",
    {
      id: "pulse",
      class: paused ? "badge" : "badge good",
      "data-tip": paused ? "Click to go live again." : "Refreshes by itself. Click to pause.",
      click: togglePause,
    },
    paused ? "Paused" : "Live",
  );
}
