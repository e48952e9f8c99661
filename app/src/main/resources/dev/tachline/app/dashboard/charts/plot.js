import { h, styled } from "../base/dom.js";
import uPlot from "../vendor/uplot.js";

const FONT = "11px system-ui, sans-serif";

/**
 * A colour of the theme, in a form that a canvas takes.
 *
 * @param {string} name of a custom property in base.css
 */
export function color(name, opacity = 1) {
  const probe = document.body.appendChild(styled(h("span"), { color: `var(--${name})` }));
  const [red, green, blue] = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return `rgba(${red}, ${green}, ${blue}, ${opacity})`;
}

/**
 * @param {Partial<uPlot.Axis>} settings
 * @returns {uPlot.Axis}
 */
export function axis(settings) {
  return {
    font: FONT,
    stroke: color("muted"),
    grid: { stroke: color("grid"), width: 1 },
    ticks: { show: false },
    gap: 6,
    ...settings,
  };
}

/**
 * An element that holds a chart of its own size for as long as it is in the page.
 *
 * @param {string} label
 * @param {Omit<uPlot.Options, "width" | "height">} options
 * @param {uPlot.AlignedData} data
 */
export function plot(label, options, data) {
  const element = h("div", { class: "plot", role: "img", "aria-label": label });
  /** @type {uPlot | null} */
  let chart = null;
  const observer = new ResizeObserver(() => {
    const size = { width: element.clientWidth, height: element.clientHeight };
    if (chart && !element.isConnected) {
      observer.disconnect();
      chart.destroy();
    } else if (chart) {
      chart.setSize(size);
    } else if (element.isConnected) {
      chart = new uPlot({ legend: { show: false }, ...options, ...size }, data, element);
    }
  });
  observer.observe(element);
  return element;
}

/**
 * Paints within the axes.
 *
 * @param {uPlot} chart
 * @param {(canvas: CanvasRenderingContext2D) => void} paint
 */
export function paintInside({ ctx, bbox }, paint) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  paint(ctx);
  ctx.restore();
}

/**
 * The range of x that a drag covered.
 *
 * @param {uPlot} chart
 */
export function dragged(chart) {
  const { left, width } = chart.select;
  return { from: chart.posToVal(left, "x"), to: chart.posToVal(left + width, "x") };
}
