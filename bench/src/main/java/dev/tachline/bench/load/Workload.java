package dev.tachline.bench.load;

/**
 * The shape of some traffic. Equal workloads give the same ids, names, gaps and order.
 *
 * @param seed also decides the request ids, so two runs into one pipeline need different seeds
 * @param openRequests how many run at once, between the first ramp up and the last ramp down
 * @param tenants the first takes half the traffic, and each of them calls every model
 * @param meanGapMicros sets the pace of the traffic's own clock
 */
public record Workload(
    long seed,
    int tokensPerRequest,
    int tokensPerEvent,
    int openRequests,
    int tenants,
    double meanGapMicros) {
  public static final int MODELS = 4;
  static final int NODES = 16;

  /** Requests of 256 tokens at 50 a second, 2,000 at once, from 100 tenants, 32 tokens an event. */
  public static final Workload BATCHED = new Workload(1, 256, 32, 2000, 100, 20_000);

  /** The same with one token an event. */
  public static final Workload PER_TOKEN = BATCHED.withTokensPerEvent(1);

  /** Time to the first token, in mean gaps. */
  static final int FIRST_TOKEN_GAPS = 10;

  public Workload {
    if (Math.min(Math.min(tokensPerRequest, tokensPerEvent), Math.min(openRequests, tenants)) < 1
        || meanGapMicros <= 0) {
      throw new IllegalArgumentException("Every size of a workload must be positive.");
    }
  }

  public Workload withSeed(long value) {
    return new Workload(
        value, tokensPerRequest, tokensPerEvent, openRequests, tenants, meanGapMicros);
  }

  public Workload withTokensPerRequest(int value) {
    return new Workload(seed, value, tokensPerEvent, openRequests, tenants, meanGapMicros);
  }

  public Workload withTokensPerEvent(int value) {
    return new Workload(seed, tokensPerRequest, value, openRequests, tenants, meanGapMicros);
  }

  public Workload withOpenRequests(int value) {
    return new Workload(seed, tokensPerRequest, tokensPerEvent, value, tenants, meanGapMicros);
  }

  public Workload withTenants(int value) {
    return new Workload(seed, tokensPerRequest, tokensPerEvent, openRequests, value, meanGapMicros);
  }

  /** With the gaps at which the open requests together give this many tokens a second. */
  public Workload at(double tokensPerSecond) {
    double lifeMicros = 1e6 * openRequests * tokensPerRequest / tokensPerSecond;
    return new Workload(
        seed, tokensPerRequest, tokensPerEvent, openRequests, tenants, lifeMicros / gapsPerLife());
  }

  /** The mean time from a request's arrival to its finish. */
  long lifeMicros() {
    return Math.round(meanGapMicros * gapsPerLife());
  }

  /** Its start, its end and its tokens events. */
  public int eventsPerRequest() {
    return 2 + (tokensPerRequest + tokensPerEvent - 1) / tokensPerEvent;
  }

  private int gapsPerLife() {
    return FIRST_TOKEN_GAPS + tokensPerRequest - 1;
  }
}
