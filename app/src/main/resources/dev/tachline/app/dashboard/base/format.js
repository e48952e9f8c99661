/** What stands for a figure that is unknown. It is never shown as 0. */
export const UNKNOWN = "–";

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});
const CENTS = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

/** @typedef {number | null | undefined} Figure */

/** @param {Figure} value */
export function count(value) {
  return value == null ? UNKNOWN : WHOLE.format(value);
}

/**
 * @param {number} value
 * @param {string} noun one that takes an s
 */
export function counted(value, noun) {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {Figure} value */
export function compact(value) {
  return value == null ? UNKNOWN : COMPACT.format(value);
}

/** @param {Figure} ms */
export function duration(ms) {
  if (ms == null) {
    return UNKNOWN;
  }
  /** @type {[below: number, unitMs: number, unit: string][]} */
  const units = [
    [999.5, 1, "ms"],
    [120e3, 1e3, "s"],
    [7200e3, 60e3, "min"],
    [172_800e3, 3600e3, "h"],
  ];
  const [, unitMs, unit] = units.find(([below]) => ms < below) ?? [0, 86_400e3, "d"];
  return `${SHORT.format(ms / unitMs)} ${unit}`;
}

/** @param {Figure} share never rounded to all or to nothing, unless it is */
export function percent(share) {
  if (share == null) {
    return UNKNOWN;
  }
  if (share > 0 && share < 0.0001) {
    return "<0.01%";
  }
  const rounded = Math.round(share * 1e4) / 100;
  return `${share < 1 ? Math.min(rounded, 99.99) : rounded}%`;
}

/**
 * Rounded to cents, or to three digits where cents would hide it.
 *
 * @param {string | null | undefined} amount a decimal, which is rounded as text and so exactly
 * @param {string | null} currency
 */
export function money(amount, currency) {
  if (amount == null) {
    return UNKNOWN;
  }
  const size = Math.abs(Number(amount));
  const format = size > 0 && size < 0.1 ? SHORT : CENTS;
  return `${format.format(/** @type {`${number}`} */ (amount))} ${currency}`;
}

/** @param {string} key such as use_case or labels.gpu */
export function words(key) {
  const text = key.replace(/^labels\./, "").replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}
