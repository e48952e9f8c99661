package dev.tachline.app.cli;

import dev.tachline.config.Spelling;
import dev.tachline.topics.Role;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the names of roles in an option. An unknown one is bad usage. */
public final class RoleNames {
  public static final String ALL = "ingest,streams,sinks,api";

  private RoleNames() {}

  /** The value of {@code --roles}. */
  public static Set<Role> parseAll(String text) {
    Set<Role> parsed = EnumSet.noneOf(Role.class);
    for (String word : text.split(",", -1)) {
      parsed.add(parse("--roles", word));
    }
    return parsed;
  }

  public static Role parse(String option, String word) {
    List<String> names = Arrays.stream(Role.values()).map(Role::key).toList();
    if (!names.contains(word.strip())) {
      String advice =
          Spelling.nearest(word, names)
              .map(nearest -> "Did you mean " + nearest + "?")
              .orElse("Use any of " + String.join(", ", names) + ".");
      throw new CommandFailure(
          CommandFailure.BAD_USAGE, option + ": \"" + word + "\" is not a role. " + advice);
    }
    return Role.valueOf(word.strip().toUpperCase(Locale.ROOT));
  }
}
