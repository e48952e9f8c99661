package dev.tachline.schemas;

/** The names of one pipeline's topics. */
public record Topics(String prefix) {
  public static final Topics DEFAULT = new Topics("tachline");

  public String events() {
    return prefix + ".events";
  }

  public String requests() {
    return prefix + ".requests";
  }

  /** Stages that reached a request after its record was published. */
  public String lateStages() {
    return prefix + ".late-stages";
  }

  public String windows() {
    return prefix + ".windows";
  }

  public String usage() {
    return prefix + ".usage";
  }

  public String alerts() {
    return prefix + ".alerts";
  }

  public String deadLetters() {
    return prefix + ".dead-letters";
  }

  /** Each events partition's running totals, compacted by partition number. */
  public String progress() {
    return prefix + ".progress";
  }

  /** Internal: events that were on the wrong partition, and every partition's clock. */
  public String rerouted() {
    return prefix + ".internal.rerouted";
  }

  /** Internal: what each partition sees each second, for alerts and the routing signal. */
  public String reports() {
    return prefix + ".internal.reports";
  }

  /** Internal: each partition's share of a window, on its way to be merged. */
  public String partials() {
    return prefix + ".internal.partials";
  }

  /** Internal: how far the Flink job's output reaches. While it exists, the prefix is Flink's. */
  public String flinkReceipts() {
    return prefix + ".internal.flink";
  }

  /** Internal: another prefix's events in the order of their arrival, to be reprocessed. */
  public String history() {
    return prefix + ".internal.history";
  }

  /** Internal: how far reprocessing has got. While it exists, the prefix is not live. */
  public String bookmark() {
    return prefix + ".internal.bookmark";
  }

  /** Not a topic: begins the name of the consumer group that keeps each webhook's place. */
  public String webhookGroups() {
    return prefix + ".internal.webhook.";
  }

  /** Not a topic: the consumer group that reads the events, whichever engine runs. */
  public String group() {
    return prefix + ".internal.streams";
  }
}
