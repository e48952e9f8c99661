// The address holds all of a view's state, so any view can be shared.
import { iso } from "./clock.js";

/** What is carried from view to view. */
const SHARED = /^(range|from|to|model|tenant|use_case|node|labels\..+)$/s;

/** @param {Params} params */
export function query(params) {
  const given = Object.entries(params).filter(([, value]) => value != null && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text.replaceAll("%3A", ":")}`;
}

export function here() {
  const [, view, search] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view: view || "overview", params: new URLSearchParams(search) };
}

/**
 * A link to a view, with the present range and filters.
 *
 * @param {string} view
 * @param {Params} changes
 */
export function linkTo(view, changes = {}) {
  const shared = [...here().params].filter(([name]) => SHARED.test(name));
  return freshLink(view, { ...Object.fromEntries(shared), ...changes });
}

/**
 * @param {string} view
 * @param {Params} params
 */
export function freshLink(view, params) {
  return `#/${view}${query(params)}`;
}

/**
 * A link to the present view. A change starts a list again from its first page.
 *
 * @param {Params} changes
 */
export function linkWith(changes) {
  const { view, params } = here();
  return freshLink(view, { ...Object.fromEntries(params), cursor: null, ...changes });
}

/** @param {string} link */
export function go(link) {
  location.hash = link;
}

/**
 * The parameters that fix a link to a span of time.
 *
 * @param {Span} span
 */
export function during({ from, to }) {
  return { range: null, from: iso(from), to: iso(to) };
}
