import { ApiError } from "../base/api.js";
import { h } from "../base/dom.js";
import { freshLink } from "../base/location.js";
import { grid, heading } from "../parts/panels.js";
import { detailPanel, requestTiles, verdictBadge } from "../request/details.js";
import { gapsOf } from "../request/gaps.js";
import { stallPanel } from "../request/stalls.js";
import { timelinePanel } from "../request/timeline.js";

/** @type {View} */
export const request = {
  title: "Request",
  tab: "requests",
  ranged: false,
  live: false,
  filters: [],
  async render({ get, params, server }) {
    const id = params.get("id");
    if (!id) {
      throw new ApiError(404, "This link names no request. Choose one under Requests.");
    }
    const found = await get(`requests/${encodeURIComponent(id)}`);
    const beside = await get("dashboard/prefills", { request_id: id });
    const stallMs = found.slo.targets_ms?.itl ?? server.stall_ms;
    const story = { request: found, gaps: gapsOf(found), stallMs, ...beside };
    const link = freshLink("request", { id });
    return [
      heading(
        id,
        verdictBadge(found),
        h("a", { class: "end", href: link }, "Link to this request"),
      ),
      requestTiles(found),
      timelinePanel(story),
      grid("two", stallPanel(story), detailPanel(found)),
    ];
  },
};
