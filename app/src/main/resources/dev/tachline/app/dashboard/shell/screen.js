import { ApiError, messageOf } from "../base/api.js";
import { HOUR, MINUTE, period } from "../base/clock.js";
import { h } from "../base/dom.js";
import { words } from "../base/format.js";
import { here, linkWith } from "../base/location.js";
import { bounds, resolveRange } from "../base/range.js";
import { notice } from "../parts/panels.js";
import { VIEWS } from "../views/index.js";
import { welcome } from "../views/welcome.js";
import { filterMenus, readFilters } from "./filters.js";
import { rangeControls, shareButton, whyLink } from "./toolbar.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {Child[]} toolbar
 * @property {Child[]} content
 * @property {boolean} live
 * @property {number} [restMs] the least time between two refreshes
 */

/**
 * Fetches and builds all that the address names, without showing it yet.
 *
 * @param {Api.Context} server
 * @param {Get} get
 * @param {() => void} redraw
 * @returns {Promise<Screen>}
 */
export async function loadScreen(server, get, redraw) {
  const { view: name, params } = here();
  const view = VIEWS.get(name);
  if (!view) {
    throw new ApiError(404, "This link names no view of the dashboard.");
  }
  const range = view.ranged ? await resolveRange(params, server, get) : null;
  if (range?.unused && name !== "alerts") {
    return { title: "No data yet", toolbar: [], content: welcome(server), live: true };
  }
  const span = range?.span ?? { from: 0, to: 0 };
  const { filters, ignored } = readFilters(view, params, server);
  const selection = { ...bounds(span), ...filters };
  const scope = { server, params, span, filters, selection, get, redraw };
  const [content, menus] = await Promise.all([
    view.render(scope).catch(explainRefusal),
    filterMenus(view, scope),
  ]);
  const fellBack = range?.name === "latest" && !params.has("range");
  const toolbar = range && [
    rangeControls(range, redraw),
    h("div", { class: "group filters" }, ...menus),
    h("div", { class: "group end" }, whyLink(range, filters), shareButton(span)),
  ];
  return {
    title: view.title,
    toolbar: toolbar ?? [],
    content: [
      fellBack &&
        notice("info", `Nothing finished lately, so this is the latest data: ${period(span)}.`),
      ignored.length > 0 && view.ranged && ignoredNotice(ignored),
      ...content,
    ],
    // A fixed span can still fill, as long as its end is near.
    live: view.live && (range?.name !== "fixed" || span.to > Date.parse(server.now) - MINUTE),
    restMs: span.to - span.from > 6 * HOUR || range?.name === "all" ? MINUTE : 0,
  };
}

/**
 * A refused question keeps its toolbar, which is how it is put right.
 *
 * @param {unknown} error
 */
function explainRefusal(error) {
  if (error instanceof ApiError && [400, 403, 404, 422].includes(error.status)) {
    return [notice("bad", messageOf(error))];
  }
  throw error;
}

/** @param {string[]} names */
function ignoredNotice(names) {
  const list = names.map((name) => words(name).toLowerCase()).join(" and ");
  const cleared = linkWith(Object.fromEntries(names.map((name) => [name, null])));
  return notice(
    "info",
    `These figures are not filtered by ${list}, which cannot be applied here. `,
    h("a", { href: cleared }, "Remove from the link"),
  );
}
