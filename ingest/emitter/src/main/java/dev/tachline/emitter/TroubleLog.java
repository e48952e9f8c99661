package dev.tachline.emitter;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each kind of trouble when it begins, and then once a minute. For one thread. */
final class TroubleLog {
  private static final Logger LOG = LoggerFactory.getLogger(Emitter.class);
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Meters meters;
  private final Map<String, Long> loggedNanos = new HashMap<>();
  private boolean outageLogged;

  TroubleLog(Meters meters) {
    this.meters = meters;
  }

  void cannotSend(Throwable cause) {
    if (isDue("send")) {
      outageLogged = true;
      String why = cause instanceof IOException ? cause.getMessage() : cause.toString();
      LOG.warn("Events are waiting, and will be sent again. {}", why);
    }
  }

  void cannotSpool(IOException cause) {
    if (isDue("spool")) {
      LOG.warn("Cannot write to the spool, so events stay in memory: {}", cause.toString());
    }
  }

  void sent(Transport.Refusals refusals) {
    if (outageLogged) {
      outageLogged = false;
      LOG.info("Events are being sent again.");
    }
    if (refusals.events() > 0 && isDue("refusal")) {
      LOG.warn("{} events were rejected. {}", refusals.events(), refusals.reason());
    }
  }

  void drops() {
    if (isDue("drops")) {
      meters.logDrops();
    }
  }

  private boolean isDue(String trouble) {
    long nowNanos = System.nanoTime();
    Long last = loggedNanos.get(trouble);
    if (last != null && nowNanos - last < QUIET_NANOS) {
      return false;
    }
    loggedNanos.put(trouble, nowNanos);
    return true;
  }
}
