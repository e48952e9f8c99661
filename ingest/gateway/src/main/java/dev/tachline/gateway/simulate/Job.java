package dev.tachline.gateway.simulate;

import dev.tachline.core.event.Status;
import dev.tachline.core.scenario.Workload;
import java.util.Map;
import java.util.TreeMap;

/** One request on its way through a node. Times count from the start of the run. */
final class Job {
  final Prompt prompt;
  final Workload workload;
  final Recorder recorder;
  final Map<String, Long> stagesMicros = new TreeMap<>();

  /** How it will end, and after how many tokens, unless its caller runs out of patience. */
  Status fate = Status.OK;

  int fateTokens;
  int cachedTokens;
  int prefilledTokens;
  int outputTokens;
  long queuedAtMicros;
  long admittedAtMicros = -1;
  long lastHeardMicros;
  boolean over;

  Job(Prompt prompt, Workload workload, Recorder recorder, long arrivalMicros) {
    this.prompt = prompt;
    this.workload = workload;
    this.recorder = recorder;
    this.fateTokens = prompt.outputTokens();
    this.lastHeardMicros = arrivalMicros;
  }

  int unprefilledTokens() {
    return prompt.inputTokens() - prefilledTokens;
  }

  /** Room for the whole answer is set aside at once, so nothing is ever pre-empted. */
  long kvTokens() {
    return (long) prompt.inputTokens() + prompt.outputTokens();
  }

  void end(Status status, long nowMicros) {
    over = true;
    recorder.end(nowMicros, status, cachedTokens, outputTokens, stagesMicros);
  }
}
