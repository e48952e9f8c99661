import { inUtc, parseWallTime, period, showUtc, wallTime } from "../base/clock.js";
import { dropdown, h } from "../base/dom.js";
import { during, freshLink, go, linkWith } from "../base/location.js";
import { RANGES } from "../base/range.js";

/** @typedef {import("../base/range.js").Range} Range */

/**
 * @param {Range} range
 * @param {() => void} redraw
 */
export function rangeControls({ name, span }, redraw) {
  /** @type {[string, string][]} */
  const options = [...RANGES].map(([key, { text }]) => [key, text]);
  options.push(["latest", "Latest data"], ["all", "All data"]);
  if (name === "fixed") {
    options.unshift(["fixed", "Fixed range"]);
  }
  const half = Math.ceil((span.to - span.from) / 2000) * 1000;
  /** @type {(label: string, sign: string, fromMs: number, toMs: number) => Child} */
  const move = (label, sign, fromMs, toMs) => {
    const href = linkWith(during({ from: span.from + fromMs, to: span.to + toMs }));
    return h("a", { class: "button", href, "aria-label": label, "data-tip": label }, sign);
  };
  return h(
    "div",
    { class: "group" },
    dropdown("Time range", options, name, (range) => go(linkWith({ range, from: null, to: null }))),
    h(
      "div",
      { class: "joined" },
      move("Earlier", "‹", -half, -half),
      move("Zoom out", "−", -half, half),
      move("Later", "›", half, half),
    ),
    exactRange(span, redraw),
  );
}

/**
 * @param {Span} span
 * @param {() => void} redraw
 */
function exactRange(span, redraw) {
  const [from, to] = [span.from, span.to].map((ms) =>
    h("input", {
      type: "datetime-local",
      step: "1",
      required: true,
      value: wallTime(ms).slice(0, 19),
      input: () => to.setCustomValidity(""),
    }),
  );
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    const chosen = { from: parseWallTime(from.value), to: parseWallTime(to.value) };
    to.setCustomValidity(chosen.from < chosen.to ? "" : "The end must be after the start.");
    if (to.reportValidity()) {
      menu.open = false;
      go(linkWith(during(chosen)));
    }
  };
  /** @type {[string, string][]} */
  const zones = [
    ["local", `This browser's (${Intl.DateTimeFormat().resolvedOptions().timeZone})`],
    ["utc", "UTC"],
  ];
  const zone = dropdown("Time zone", zones, inUtc() ? "utc" : "local", (chosen) => {
    showUtc(chosen === "utc");
    redraw();
  });
  const menu = h(
    "details",
    { class: "menu" },
    h("summary", { id: "period" }, period(span), inUtc() && " UTC"),
    h(
      "form",
      { submit },
      h("label", {}, "From", from),
      h("label", {}, "To", to),
      h("label", {}, "Time zone", zone),
      h("button", { class: "primary" }, "Show this range"),
    ),
  );
  menu.addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));
  return menu;
}

/**
 * @param {Range} range
 * @param {Record<string, string>} filters
 */
export function whyLink({ name, span }, filters) {
  return (
    name === "fixed" &&
    h(
      "a",
      {
        class: "button primary",
        href: freshLink("why", { ...during(span), model: filters.model, tenant: filters.tenant }),
        "data-tip": "Find what got worse in this range, against as long a time before it.",
      },
      "Why?",
    )
  );
}

/**
 * Copies a link that shows the same span tomorrow.
 *
 * @param {Span} span
 */
export function shareButton(span) {
  const button = h("button", { "data-tip": "A link to this view at this time." }, "Copy link");
  button.addEventListener("click", async () => {
    const link = linkWith(during(span));
    try {
      await navigator.clipboard.writeText(new URL(link, location.href).href);
      button.textContent = "Copied";
    } catch {
      // Plain HTTP beyond loopback has no clipboard.
      history.replaceState(null, "", link);
      button.textContent = "Copy the address bar";
    }
  });
  return button;
}
