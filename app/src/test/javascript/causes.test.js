import assert from "node:assert/strict";
import { test } from "node:test";
import { describeNoFinding } from "../../main/resources/dev/tachline/app/dashboard/base/causes.js";

test("an alert that has just fired is too early to explain, however many requests there are", () => {
  for (const judged of [true, false]) {
    const { title, early } = describeNoFinding(judged, 20_000);

    assert.deepEqual([title, early], ["Too early to name a cause", true]);
  }
});

test("only a range, and never an alert, is said not to have got worse", () => {
  assert.equal(describeNoFinding(true, null).title, "Nothing got clearly worse");
  assert.equal(describeNoFinding(true, 600_000).title, "No clear cause");
});
