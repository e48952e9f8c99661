import { h } from "../base/dom.js";
import { duration } from "../base/format.js";
import { here, linkWith } from "../base/location.js";
import { note, panel } from "../parts/panels.js";
import { legendEntry } from "../parts/share-bar.js";
import { gapChart } from "./gap-chart.js";
import { ownLanes, prefillLane } from "./lanes.js";

const MISSING_GAPS = {
  kept: "",
  truncated: "This answer was too long to keep whole, so only its first gaps are shown.",
  dropped:
    "Its gaps were not kept. Only bad or stalled requests keep them, and a sample of others.",
  none: "No chunk times came for this request.",
};

/**
 * One request's life, on one axis of time.
 *
 * @param {import("./gaps.js").Story} story
 */
export function timelinePanel(story) {
  const { request, gaps, prefills } = story;
  const { params } = here();
  const zoom = { from: Number(params.get("start_ms")), to: Number(params.get("end_ms")) };
  const { ttft = 0, e2e = 0 } = request.latency_ms;
  const whole = { from: 0, to: Math.max(1, ttft, e2e, gaps.at(-1)?.to ?? 0) };
  const zoomed = zoom.from < zoom.to && Number.isFinite(zoom.to - zoom.from);
  const view = zoomed ? zoom : whole;
  const reading = h("b");
  const all = linkWith({ start_ms: null, end_ms: null });
  const legend = [
    { label: "Gap between two chunks", color: "series" },
    { label: "Prefill of another request on this node", color: "violet" },
    { label: `Stall (over ${duration(story.stallMs)}), or a prefill during one`, color: "bad" },
  ];
  const section = panel(
    "Token timeline",
    h(
      "div",
      { class: "group" },
      reading,
      zoomed && h("a", { class: "button", href: all }, "Show all of it"),
    ),
    gaps.length + prefills.length > 0 &&
      h("ul", { class: "legend" }, ...legend.map((entry) => legendEntry(entry))),
    ...ownLanes(request, view),
    gaps.length > 0 && gapChart(story, view, reading),
    prefillLane(story, view),
    note(
      [
        MISSING_GAPS[request.timeline_state],
        gaps.length > 0 && "Drag across the gaps to zoom.",
        request.arrival === null && "Its start never came, so time counts from its first chunk.",
        request.flags.incomplete && "Some of its events are missing.",
        request.node === null && "It names no node, so what ran beside it is unknown.",
        request.node !== null && prefills.length === 0 && "No other prefill on its node is stored.",
        story.truncated && "Only the largest prefills are shown.",
        prefills.some((each) => !each.timed) &&
          "Where no prefill stage was sent, a block also holds that request's wait.",
        Object.keys(request.stages_ms).length > 0 &&
          "Stages have only a length, and are placed in their usual order.",
      ]
        .filter(Boolean)
        .join(" "),
    ),
  );
  section.classList.add("timeline");
  return section;
}
