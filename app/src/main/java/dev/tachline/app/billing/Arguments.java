package dev.tachline.app.billing;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** A route's parameters, from a command's options. */
final class Arguments {
  private Arguments() {}

  /** Each of the named options that the user gave, under the name that routes know it by. */
  static Map<String, @Nullable Object> of(CommandSpec spec, String... options) {
    Map<String, @Nullable Object> query = new LinkedHashMap<>();
    for (String option : options) {
      Object value = spec.commandLine().getParseResult().matchedOptionValue(option, null);
      // To a route, an empty value is none: an unset shell variable would then mean all tenants.
      if ("".equals(value)) {
        throw new ParameterException(spec.commandLine(), option + " is empty.");
      }
      if (value != null) {
        query.put(option.substring(2).replace('-', '_'), value);
      }
    }
    return query;
  }

  /** Refuses the options that were given though they would do nothing. */
  static void forbid(CommandSpec spec, String when, String... options) {
    for (String option : options) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(spec.commandLine(), option + " has no use " + when + ".");
      }
    }
  }

  static void require(CommandSpec spec, String option, String example) {
    if (!spec.commandLine().getParseResult().hasMatchedOption(option)) {
      throw new ParameterException(
          spec.commandLine(), "Give " + option + ", as in " + option + " " + example + ".");
    }
  }
}
