import { DAY, MINUTE, day, inUtc, timeOfDay } from "../base/clock.js";
import uPlot from "../vendor/uplot.js";
import { axis } from "./plot.js";

/** @typedef {{scale: uPlot.Scale, axis: uPlot.Axis, format: Format}} Vertical */
/** @typedef {(value: number | null | undefined) => string} Format */

export function timeAxis() {
  return axis({
    size: 26,
    // Hours and minutes need less room than a date or seconds.
    space: (_chart, _axis, from, to, width) =>
      to - from < DAY && (width * MINUTE) / (to - from) < 88 ? 44 : 68,
    grid: { show: false },
    values: (_chart, times, _axis, _space, stepMs) =>
      times.map((time) => {
        const clock = timeOfDay(time);
        if (stepMs >= DAY || clock === "00:00:00") {
          return day(time);
        }
        return stepMs < MINUTE ? clock : clock.slice(0, 5);
      }),
  });
}

/** @param {number} ms */
export function dateInZone(ms) {
  return inUtc() ? uPlot.tzDate(new Date(ms), "Etc/UTC") : new Date(ms);
}

/**
 * @param {Format} format
 * @param {uPlot.Scale["range"]} [range] from zero by default
 * @returns {Vertical}
 */
export function linear(format, range = (_chart, _min, max) => [0, max * 1.1 || 1]) {
  return {
    format,
    scale: { range },
    axis: axis({ size: 54, space: 26, values: (_chart, ticks) => ticks.map(format) }),
  };
}

/**
 * For latency, where one incident would flatten all else on a linear scale.
 *
 * @param {Format} format
 * @param {number[]} values all that must be in view
 * @returns {Vertical}
 */
export function logarithmic(format, values, margin = 1.5) {
  const positive = values.filter((value) => value > 0);
  const low = (positive.length > 0 ? Math.min(...positive) : 10) / margin;
  const high = (positive.length > 0 ? Math.max(...positive) : 1000) * margin;
  const decades = Math.log10(high / low);
  const mantissas = decades > 3 ? [1] : decades > 1.7 ? [1, 3] : [1, 2, 5];
  /** @type {number[]} */
  const ticks = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    ticks.push(...mantissas.map((mantissa) => mantissa * 10 ** power));
  }
  return {
    format,
    scale: { distr: 3, range: () => [low, high] },
    axis: axis({
      size: 54,
      splits: () => ticks.filter((tick) => tick >= low && tick <= high),
      filter: (_chart, splits) => splits,
      values: (_chart, splits) => splits.map(format),
    }),
  };
}
