package dev.tachline.emitter;

import java.util.ArrayList;
import java.util.List;

/** The door through which requests reach the collector, with a limit on how many it watches. */
final class OpenGenerations {
  static final int LIMIT = 200_000;

  private final int limit;
  private final BlockPool blocks;
  private final Meters meters;
  private List<Recording> admitted = new ArrayList<>();
  private int size;
  private boolean closed;

  OpenGenerations(int limit, BlockPool blocks, Meters meters) {
    this.limit = limit;
    this.blocks = blocks;
    this.meters = meters;
  }

  BlockPool blocks() {
    return blocks;
  }

  Meters meters() {
    return meters;
  }

  /** The last tenth of the room is kept for finished requests, which carry a bill. */
  synchronized boolean admit(Recording recording) {
    if (closed || size >= (recording.isFinished() ? limit : limit - limit / 10)) {
      return false;
    }
    size++;
    return admitted.add(recording);
  }

  /** Why a request or its timings find no room. */
  synchronized Loss refusal() {
    return closed ? Loss.CLOSED : Loss.BUFFER_FULL;
  }

  synchronized List<Recording> takeAdmitted() {
    List<Recording> taken = admitted;
    admitted = new ArrayList<>();
    return taken;
  }

  synchronized void released(int requests) {
    size -= requests;
  }

  synchronized int size() {
    return size;
  }

  synchronized void close() {
    closed = true;
  }
}
