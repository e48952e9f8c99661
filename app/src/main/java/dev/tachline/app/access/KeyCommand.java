package dev.tachline.app.access;

import dev.tachline.config.ApiKey;
import java.io.PrintWriter;
import java.security.SecureRandom;
import java.util.HexFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code tachline key}. */
@Command(
    name = "key",
    description = {
      "Make a random API key, and print it with its hash.",
      "Give the key to its user, and put the hash under auth.keys in the configuration."
    })
public final class KeyCommand implements Runnable {
  private static final int KEY_BYTES = 24;
  private static final SecureRandom RANDOM = new SecureRandom();

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public void run() {
    byte[] random = new byte[KEY_BYTES];
    RANDOM.nextBytes(random);
    String key = "tl_" + HexFormat.of().formatHex(random);
    PrintWriter out = command.commandLine().getOut();
    out.println("key   " + key);
    out.println("hash  " + ApiKey.hashOf(key));
  }
}
