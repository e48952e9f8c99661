package dev.tachline.gateway.simulate;

import java.util.SplittableRandom;

/** Random draws. StrictMath keeps them the same on every machine. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Dice of their own, so that one part's draws do not shift another's. */
  Dice split() {
    return new Dice(random.nextLong());
  }

  double uniform() {
    return random.nextDouble();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(double probability) {
    return uniform() < probability;
  }

  double exponential(double mean) {
    return -mean * StrictMath.log(1 - uniform());
  }

  double logNormal(double mean, double spread) {
    double normal = StrictMath.sqrt(exponential(2)) * StrictMath.cos(2 * Math.PI * uniform());
    return mean * StrictMath.exp(spread * normal - spread * spread / 2);
  }

  /** The same work never takes quite the same time: up to 5% more or less. */
  double jitter(double micros) {
    return micros * (0.95 + 0.1 * uniform());
  }
}
