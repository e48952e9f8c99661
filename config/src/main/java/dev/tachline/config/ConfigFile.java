package dev.tachline.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A configuration file that may change, with the files that it refers to. It compares contents,
 * since times and file events miss a swapped link, a network disk or two writes in one tick.
 */
public final class ConfigFile {
  private final Path path;
  private final ClientCheck check;
  private Reading taken;
  private Reading latest;
  private boolean hadText;

  /** The bytes, or why there are none, and what the references held at that moment. */
  private record Reading(ByteBuffer bytes, List<String> faults, References references) {}

  /** Reads nothing yet. */
  public ConfigFile(Path path, Map<String, String> environment, ClientCheck check) {
    this.path = path;
    this.check = check;
    this.taken = new Reading(ByteBuffer.allocate(0), List.of(), new References(path, environment));
    this.latest = taken;
  }

  public Path path() {
    return path;
  }

  /**
   * Reads it as it is now.
   *
   * @throws ConfigException with every fault found
   */
  public Configuration load() {
    return take(read());
  }

  /**
   * Reads it if it has changed, and is the same as at the call before. So a file that is being
   * written is left alone, and a bad one is reported once.
   *
   * @throws ConfigException with every fault found
   */
  public Optional<Configuration> loadIfSettled() {
    Reading before = latest;
    latest = read();
    return latest.equals(before) && !latest.equals(taken)
        ? Optional.of(take(latest))
        : Optional.empty();
  }

  private Reading read() {
    References references = taken.references().afresh();
    try {
      return new Reading(ByteBuffer.wrap(ConfigLoader.bytesOf(path)), List.of(), references);
    } catch (ConfigException e) {
      return new Reading(ByteBuffer.allocate(0), e.faults(), references);
    }
  }

  private Configuration take(Reading reading) {
    taken = reading;
    latest = reading;
    if (!reading.faults().isEmpty()) {
      throw new ConfigException(reading.faults());
    }
    byte[] bytes = reading.bytes().array();
    boolean hasText = !new String(bytes, UTF_8).isBlank();
    if (hadText && !hasText) {
      // As it is between a shell's > and the first output of the command.
      throw new Faults(path.toString())
          .fatal(Faults.NO_LINE, "the file is empty. To mean the defaults, write {} in it.");
    }
    boolean starting = !hadText;
    hadText = hasText;
    Configuration read = ConfigLoader.parse(path.toString(), bytes, reading.references(), check);
    if (starting) {
      RevokedKeys.requireOneInForce(path.toString(), read);
    }
    return read;
  }
}
