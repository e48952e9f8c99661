import { MINUTE } from "../base/clock.js";
import { dropdown } from "../base/dom.js";
import { words } from "../base/format.js";
import { go, linkWith } from "../base/location.js";
import { bounds } from "../base/range.js";

const FILTER = /^(model|tenant|use_case|node|labels\..+)$/s;
const MAX_CHOICES = 1000;

/** @type {Map<string, {span: Span, values: string[]}>} */
const known = new Map();

/**
 * @param {View} view
 * @param {Api.Context} server
 */
function dimensionsOf(view, server) {
  // A tenant's key always filters by tenant, and windows do not cross that with node.
  const barred = server.role === "tenant" ? ["tenant", "node"] : [];
  return view.filters
    .flatMap((name) => (name === "labels.*" ? server.labels.map((each) => `labels.${each}`) : name))
    .filter((name) => !barred.includes(name));
}

/**
 * Splits the link's filters into those that the view can apply and those that it cannot.
 *
 * @param {View} view
 * @param {URLSearchParams} params
 * @param {Api.Context} server
 */
export function readFilters(view, params, server) {
  const given = [...params].filter(
    ([name, value]) =>
      FILTER.test(name) && value && !(name === "tenant" && value === server.tenant),
  );
  const usable = dimensionsOf(view, server);
  const filters = Object.fromEntries(given.filter(([name]) => usable.includes(name)));
  if (!view.crossesNodes && (filters.tenant || filters.use_case)) {
    delete filters.node;
  }
  return { filters, ignored: given.map(([name]) => name).filter((name) => !(name in filters)) };
}

/**
 * A menu for each dimension that has values in the span.
 *
 * @param {View} view
 * @param {Scope} scope
 */
export function filterMenus(view, scope) {
  return Promise.all(
    dimensionsOf(view, scope.server).map(async (name) => {
      const chosen = scope.filters[name] ?? "";
      const values = new Set([...(await valuesOf(name, scope)), chosen].filter(Boolean).sort());
      /** @type {[string, string][]} */
      const options = [...values].map((value) => [value, value]);
      options.unshift(["", `${words(name)}: all`]);
      const menu = dropdown(words(name), options, chosen, (value) =>
        go(linkWith({ ...(value && !view.crossesNodes ? rivalsOf(name) : {}), [name]: value })),
      );
      menu.classList.toggle("chosen", chosen !== "");
      return values.size > 0 && menu;
    }),
  );
}

/**
 * The filters to clear when this one is set, since stored windows cannot combine them.
 *
 * @param {string} name
 * @returns {Params}
 */
function rivalsOf(name) {
  if (name === "node") {
    return { tenant: null, use_case: null };
  }
  return name === "tenant" || name === "use_case" ? { node: null } : {};
}

/**
 * The busiest values. A live range asks again only once a minute.
 *
 * @param {string} name
 * @param {Scope} scope
 */
async function valuesOf(name, { span, get }) {
  const last = known.get(name);
  const movedMs = last ? span.to - last.span.to : -1;
  if (last?.values.length && movedMs >= 0 && movedMs < MINUTE) {
    if (span.from - last.span.from === movedMs) {
      return last.values;
    }
  }
  // The view says what is wrong, and is of use without its menus.
  const { groups } = await get("summary", { ...bounds(span), group_by: name }).catch(() => ({
    groups: [],
  }));
  const values = groups
    .sort((one, other) => other.requests.total - one.requests.total)
    .slice(0, MAX_CHOICES)
    .map((group) => group.key[name]);
  known.set(name, { span, values });
  return values;
}
