import assert from "node:assert/strict";
import { test } from "node:test";
import { onset, stepsOf } from "../../main/resources/dev/tachline/app/dashboard/charts/steps.js";

const MINUTE = 60_000;

/** A series with ten requests in each minute, of which so many are good; null is a silent minute. */
function minutes(good, fromMs = 0) {
  const time = (ms) => new Date(ms).toISOString();
  const points = good.flatMap((each, at) =>
    each === null ? [] : { time: time(at * MINUTE), goodput: { eligible: 10, good: each } },
  );
  const range = { from: time(fromMs), to: time(good.length * MINUTE) };
  return stepsOf({ range, step_seconds: 60, series: [{ points }] }, { pipeline_clock: range.to });
}

test("a silent step keeps its place, and the first is cut to the range", () => {
  const { spans, points } = minutes([10, null, 9], 20_000);

  assert.deepEqual(spans[0], { from: 20_000, to: MINUTE });
  assert.deepEqual(
    points.map((point) => point?.goodput.good),
    [10, undefined, 9],
  );
});

test("trouble began where goodput fell for good, not at a blip or when the alert fired", () => {
  assert.equal(onset(minutes([10, 8, 10, 10, null, 10, 5, 4, 5, 4]), 8 * MINUTE), 6 * MINUTE);
});

test("steady goodput has no onset", () => {
  assert.equal(onset(minutes([9, 9, 9, 9]), 4 * MINUTE), null);
  assert.equal(onset(minutes([null, null]), MINUTE), null);
});
