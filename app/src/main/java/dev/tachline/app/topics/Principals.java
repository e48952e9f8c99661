package dev.tachline.app.topics;

import dev.tachline.app.cli.CommandFailure;
import dev.tachline.app.cli.RoleNames;
import dev.tachline.topics.Role;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code --principal}. */
final class Principals {
  /** A certificate's name has equals signs of its own, but only after the colon. */
  private static final Pattern FORM = Pattern.compile("(?:([^:=]*)=)?(\\w+:\\P{Cc}+)");

  private Principals() {}

  /** One that names a role wins over one that does not. */
  static Map<Role, String> parse(Set<Role> roles, List<String> options) {
    Map<Role, String> principals = new EnumMap<>(Role.class);
    Map<Role, String> own = new EnumMap<>(Role.class);
    roles.forEach(role -> principals.put(role, "User:tachline-" + role.key()));
    for (String option : options) {
      Matcher parts = FORM.matcher(option);
      if (!parts.matches()) {
        throw new CommandFailure(
            CommandFailure.BAD_USAGE,
            "--principal (" + option + ") is not User:NAME or ROLE=User:NAME.");
      }
      if (parts.group(1) == null) {
        principals.replaceAll((role, usual) -> parts.group(2));
      } else {
        own.put(RoleNames.parse("--principal", parts.group(1)), parts.group(2));
      }
    }
    own.forEach(principals::replace);
    return principals;
  }
}
