export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export function inUtc() {
  return localStorage.getItem("tachline.zone") === "utc";
}

/** @param {boolean} utc */
export function showUtc(utc) {
  localStorage.setItem("tachline.zone", utc ? "utc" : "local");
}

/** @param {number} ms */
export function iso(ms) {
  return new Date(ms).toISOString().replace(".000Z", "Z");
}

/**
 * The time on a wall clock in the chosen zone, as in 2026-03-02T10:00:00.000.
 *
 * @param {number | string} time
 */
export function wallTime(time) {
  const date = new Date(time);
  const offsetMs = inUtc() ? 0 : date.getTimezoneOffset() * MINUTE;
  return new Date(date.getTime() - offsetMs).toISOString().slice(0, -1);
}

/** @param {string} text as {@link wallTime} gives it */
export function parseWallTime(text) {
  return Date.parse(inUtc() ? `${text}Z` : text);
}

/** @param {number | string} time */
export function timeOfDay(time) {
  return wallTime(time).slice(11, 19);
}

/**
 * @param {number | string} time
 * @param {boolean} withYear even if it is this one
 */
export function day(time, withYear = false) {
  const [year, month, date] = wallTime(time).slice(0, 10).split("-").map(Number);
  const text = `${date} ${MONTHS[month - 1]}`;
  return withYear || year !== new Date().getFullYear() ? `${text} ${year}` : text;
}

/** @param {number | string} time */
export function moment(time) {
  return `${day(time)} ${timeOfDay(time)}`;
}

/** @param {Span} span */
export function period({ from, to }) {
  const crossesYears = wallTime(from).slice(0, 4) !== wallTime(to).slice(0, 4);
  const lastDay = day(from) === day(to) ? "" : `${day(to, crossesYears)} `;
  return `${day(from, crossesYears)} ${timeOfDay(from)} – ${lastDay}${timeOfDay(to)}`;
}
