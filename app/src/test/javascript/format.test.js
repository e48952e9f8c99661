import assert from "node:assert/strict";
import { test } from "node:test";
import {
  duration,
  money,
  percent,
} from "../../main/resources/dev/tachline/app/dashboard/base/format.js";

test("what is unknown is never shown as zero", () => {
  assert.deepEqual([duration(undefined), percent(null), money(null, "USD")], ["–", "–", "–"]);
  assert.deepEqual([duration(0), percent(0), money("0", "USD")], ["0 ms", "0%", "0.00 USD"]);
});

test("one bad request in a million is neither all nor nothing", () => {
  assert.deepEqual([0.999999, 0.000001, 1].map(percent), ["99.99%", "<0.01%", "100%"]);
});

test("a duration changes its unit before it has four digits", () => {
  assert.deepEqual([0.25, 999.4, 999.6, 180_000].map(duration), [
    "0.25 ms",
    "999 ms",
    "1 s",
    "3 min",
  ]);
});

test("money is rounded as a decimal, and a small amount keeps its digits", () => {
  assert.equal(money("1.005", "USD"), "1.01 USD");
  assert.equal(money("90071992547409931.10", "EUR"), "90,071,992,547,409,931.10 EUR");
  assert.equal(money("0.0012776", "USD"), "0.00128 USD");
});
