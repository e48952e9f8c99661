import { h } from "../base/dom.js";
import { linkWith } from "../base/location.js";
import { term } from "../base/terms.js";

/**
 * @param {Child} title
 * @param {Child} aside at the right of the title
 * @param {Child[]} content
 */
export function panel(title, aside, ...content) {
  return h("section", { class: "panel" }, h("header", {}, h("h2", {}, title), aside), ...content);
}

/**
 * @param {"two" | "three" | "four"} columns on a wide screen
 * @param {Child[]} panels
 */
export function grid(columns, ...panels) {
  return h("div", { class: `grid ${columns}` }, ...panels);
}

/**
 * @param {"info" | "bad"} tone
 * @param {Child[]} content
 */
export function notice(tone, ...content) {
  return h("p", { class: `notice ${tone}` }, ...content);
}

/** @param {Child[]} content */
export function note(...content) {
  return h("p", { class: "note" }, ...content);
}

/**
 * @param {string} title
 * @param {Child[]} beside
 */
export function heading(title, ...beside) {
  return h("div", { class: "heading" }, h("h1", {}, title), ...beside);
}

/**
 * @typedef {object} Tile
 * @property {string} key a term
 * @property {string} [title] in place of the term's name
 * @property {string} value
 * @property {string} [detail]
 * @property {boolean} [bad]
 */

/** @param {Tile[]} figures */
export function tiles(figures) {
  return h(
    "dl",
    { class: "tiles" },
    ...figures.map(({ key, title, value, detail, bad }) =>
      h(
        "div",
        { "data-figure": key },
        h("dt", {}, term(key, title)),
        h("dd", { class: bad ? "value bad" : "value" }, value),
        h("dd", { class: "detail" }, detail),
      ),
    ),
  );
}

/** @param {[name: Child, value: Child][]} pairs those with no value are left out */
export function facts(pairs) {
  return h(
    "dl",
    { class: "facts" },
    ...pairs
      .filter(([, value]) => value)
      .map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** @param {Scope} scope one in which no request finished */
export function nothingFinished({ filters }) {
  const names = Object.keys(filters);
  const cleared = linkWith(Object.fromEntries(names.map((name) => [name, null])));
  /** @type {(range: string, text: string) => Child} */
  const offer = (range, text) =>
    h("a", { class: "button", href: linkWith({ range, from: null, to: null }) }, text);
  return h(
    "section",
    { class: "panel empty" },
    h("h2", {}, `No ${names.length > 0 ? "matching " : ""}request finished in this range`),
    h(
      "div",
      { class: "group" },
      names.length > 0 && h("a", { class: "button", href: cleared }, "Clear the filters"),
      offer("latest", "Show the latest data"),
      offer("all", "Show all data"),
    ),
  );
}
