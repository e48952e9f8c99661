import assert from "node:assert/strict";
import { test } from "node:test";
import {
  gapsOf,
  placeStages,
  prefillsDuring,
} from "../../main/resources/dev/tachline/app/dashboard/request/gaps.js";

test("no gap spans missing chunks", () => {
  const timeline = [
    { index: 0, offset_us: 250_000, gaps_us: [20_000, 21_000] },
    { index: 7, offset_us: 900_000, gaps_us: [5000] },
  ];

  assert.deepEqual(gapsOf({ timeline }), [
    { from: 250, to: 270, ms: 20, beforeChunk: 1 },
    { from: 270, to: 291, ms: 21, beforeChunk: 2 },
    { from: 900, to: 905, ms: 5, beforeChunk: 8 },
  ]);
});

test("without an arrival, time counts from the first chunk", () => {
  const timeline = [
    { index: 0, offset_us: null, time: "2026-03-02T10:00:00.250Z", gaps_us: [20_000] },
    { index: 5, offset_us: null, time: "2026-03-02T10:00:01.250Z", gaps_us: [30_000] },
  ];

  assert.deepEqual(
    gapsOf({ timeline }).map((gap) => gap.from),
    [0, 1000],
  );
});

test("a stall is set against the prefills that ran through it, the largest first", () => {
  const stall = { from: 1000, to: 2000, ms: 1000 };
  const grazing = { start_ms: 0, end_ms: 1100, uncached_input_tokens: 90_000 };
  const small = { start_ms: 1000, end_ms: 2000, uncached_input_tokens: 100 };
  const large = { start_ms: 1020, end_ms: 1990, uncached_input_tokens: 20_000 };

  assert.deepEqual(prefillsDuring(stall, [grazing, small, large]), [large, small]);
});

test("the prefill ends with the first token, and the queue comes before it", () => {
  const stages_ms = { kv_transfer: 10, prefill: 100, queue: 50, tool: 900 };

  assert.deepEqual(placeStages({ stages_ms, latency_ms: { ttft: 200 } }), [
    { name: "queue", from: 50, to: 100 },
    { name: "prefill", from: 100, to: 200 },
    { name: "kv_transfer", from: 200, to: 210 },
  ]);
});
