package dev.tachline.app.fuzz;

import java.util.List;
import java.util.Random;

/**
 * One parser, and what must hold for any bytes that it is given.
 *
 * @param seeds valid inputs, to be mutated
 * @param bytesPerByte the most that parsing may allocate for each byte of input, garbage included
 * @param refusals all that it is documented to throw
 */
record Target(
    List<byte[]> seeds,
    Mutator mutator,
    int bytesPerByte,
    List<Class<? extends Exception>> refusals,
    Parser parser) {

  /** Reads an input, and returns the checks on what it read. */
  interface Parser {
    Checks parse(byte[] input) throws Exception;
  }

  /** Any throw here is a fault, even of a kind that the parser may throw. */
  interface Checks {
    Checks NONE = () -> {};

    void run() throws Exception;
  }

  /** Makes one change, perhaps with a part of another seed. */
  interface Mutator {
    byte[] mutate(byte[] input, byte[] other, Random random);
  }

  /** A seed after a few changes, most of which keep to the format's structure. */
  byte[] mutant(Random random) {
    byte[] input = seeds.get(random.nextInt(seeds.size()));
    do {
      Mutator chosen = random.nextInt(5) == 0 ? ByteMutations::any : mutator;
      input = chosen.mutate(input, seeds.get(random.nextInt(seeds.size())), random);
    } while (random.nextBoolean() && input.length < Trial.MAX_INPUT_BYTES);
    return input;
  }
}
