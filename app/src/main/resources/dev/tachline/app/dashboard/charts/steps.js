/**
 * A series with a place for every step, so that silence shows as a gap.
 *
 * @typedef {object} Steps
 * @property {Span} span
 * @property {Span[]} spans of each step, cut to the whole
 * @property {(Api.Point | undefined)[]} points
 * @property {number} knownUntil after this, a step with no point may only be late
 */

/**
 * @param {Api.Series} reply to a question with both ends given
 * @param {Pick<Api.Context, "pipeline_clock">} server
 * @returns {Steps}
 */
export function stepsOf({ range, step_seconds, series }, { pipeline_clock }) {
  const span = { from: Date.parse(range.from ?? ""), to: Date.parse(range.to ?? "") };
  const stepMs = step_seconds * 1000;
  const byStart = new Map(series[0]?.points.map((point) => [Date.parse(point.time), point]));
  /** @type {Steps} */
  const steps = { span, spans: [], points: [], knownUntil: Date.parse(pipeline_clock ?? "") };
  for (let start = Math.floor(span.from / stepMs) * stepMs; start < span.to; start += stepMs) {
    steps.spans.push({ from: Math.max(start, span.from), to: Math.min(start + stepMs, span.to) });
    steps.points.push(byStart.get(start));
  }
  return steps;
}

/**
 * When bad requests became more common, up to a time. An alert fires a while after that, and a
 * diagnosis needs the healthy time apart from the rest.
 *
 * @param {Steps} steps
 * @param {number} latest
 * @returns {number | null} null if they did not
 */
export function onset({ spans, points }, latest) {
  const tallies = points.map((point) => point?.goodput ?? { eligible: 0, good: 0 });
  const eligible = tallies.reduce((sum, tally) => sum + tally.eligible, 0);
  const goodShare = tallies.reduce((sum, tally) => sum + tally.good, 0) / eligible;
  // Good requests run ahead of their average until the change, and fall behind after it.
  let lead = 0;
  let best = { lead: 1, at: /** @type {number | null} */ (null) };
  tallies.forEach((tally, index) => {
    lead += tally.good - goodShare * tally.eligible;
    if (lead > best.lead && spans[index].to <= latest) {
      best = { lead, at: spans[index].to };
    }
  });
  return best.at;
}
