import { h, styled } from "../base/dom.js";

/** @typedef {{label: string, color: string, size: number, text: string}} Part */

/**
 * One bar that is split in proportion.
 *
 * @param {Part[]} parts
 */
export function shareBar(parts) {
  const whole = parts.reduce((sum, part) => sum + part.size, 0);
  const pieces = parts
    .filter((part) => part.size > 0)
    .map(({ label, color, size, text }) =>
      styled(h("span", { "data-tip": `${label}: ${text}` }), {
        width: `${(100 * size) / whole}%`,
        background: `var(--${color})`,
      }),
    );
  return h(
    "div",
    { class: "shares" },
    h("div", { class: "bar", "aria-hidden": "true" }, ...pieces),
    h("ul", { class: "legend" }, ...parts.map((part) => legendEntry(part, h("b", {}, part.text)))),
  );
}

/**
 * @param {{label: string, color: string}} entry
 * @param {Child} [value]
 */
export function legendEntry({ label, color }, value) {
  return h("li", {}, styled(h("i"), { background: `var(--${color})` }), label, value);
}
