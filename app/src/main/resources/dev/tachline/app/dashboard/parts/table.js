import { fill, h } from "../base/dom.js";
import { here, linkWith } from "../base/location.js";
import { definitionOf } from "../base/terms.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {string} [key] names it in a link, and is the term that defines it
 * @property {boolean} [text] aligned left; any other column holds figures
 * @property {(row: Row) => string | number | null | undefined} [sortBy]
 */

/** @typedef {{key: string, descending: boolean, choose: (key: string) => void}} Order */

const MAX_ROWS = 500;

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {Order} [order] makes a button of each column that has sortBy
 */
export function table(columns, rows, order) {
  const line = (/** @type {Row} */ row) =>
    h("tr", {}, ...columns.map((each) => h("td", { class: each.text && "text" }, each.cell(row))));
  return h(
    "div",
    { class: "scroll" },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ...columns.map((column) => head(column, order)))),
      h("tbody", {}, ...rows.map(line)),
    ),
  );
}

/**
 * @template Row
 * @param {Column<Row>} column
 * @param {Order} [order]
 */
function head({ title, key = "", text, sortBy }, order) {
  const tip = { "data-tip": definitionOf(key), "data-column": key };
  const sorted = order?.key === key && (order.descending ? "descending" : "ascending");
  return h(
    "th",
    { scope: "col", class: text && "text", "aria-sort": sorted },
    order && sortBy
      ? h("button", { ...tip, click: () => order.choose(key) }, title)
      : h("span", tip, title),
  );
}

/**
 * A table that sorts its own rows, and notes the order in the address. Unknown values come last.
 *
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {string} usual a column's key, with a minus before it to descend
 */
export function sortableTable(columns, rows, usual) {
  const holder = h("div");
  /** @param {string} sort */
  const draw = (sort) => {
    const descending = sort.startsWith("-");
    const key = sort.replace(/^-/, "");
    const valueOf = columns.find((column) => column.key === key)?.sortBy ?? (() => 0);
    const sorted = rows.toSorted((one, other) => compare(valueOf(one), valueOf(other), descending));
    /** @param {string} chosen */
    const choose = (chosen) => {
      const isText = columns.find((column) => column.key === chosen)?.text;
      const next = (chosen === key ? descending : isText) ? chosen : `-${chosen}`;
      history.replaceState(null, "", linkWith({ sort: next }));
      draw(next);
      holder.querySelector("[aria-sort]")?.querySelector("button")?.focus();
    };
    fill(holder, [
      table(columns, sorted.slice(0, MAX_ROWS), { key, descending, choose }),
      rows.length > MAX_ROWS &&
        h("p", { class: "note" }, `The first ${MAX_ROWS} of ${rows.length}, in this order.`),
    ]);
  };
  draw(here().params.get("sort") ?? usual);
  return holder;
}

/**
 * @param {string | number | null | undefined} one
 * @param {string | number | null | undefined} other
 * @param {boolean} descending
 */
function compare(one, other, descending) {
  if (one == null || other == null) {
    return Number(one == null) - Number(other == null);
  }
  const order =
    typeof one === "string"
      ? one.localeCompare(String(other), "en", { numeric: true })
      : one - Number(other);
  return descending ? -order : order;
}

/**
 * A name from the data, cut short if it is long.
 *
 * @param {string | null | undefined} text
 * @param {string} [href]
 */
export function named(text, href) {
  if (!text) {
    return h("span", { class: "muted" }, "(none)");
  }
  return h(href ? "a" : "span", { class: "name", href, title: text.length > 24 && text }, text);
}

/**
 * @param {string} text
 * @param {boolean} bad
 */
export function judged(text, bad) {
  return bad ? h("strong", { class: "bad" }, text) : text;
}
