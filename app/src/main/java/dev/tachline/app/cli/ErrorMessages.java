package dev.tachline.app.cli;

import dev.tachline.app.logging.Printable;
import dev.tachline.config.Spelling;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what a command throws into a message and an exit code. */
public final class ErrorMessages {
  private ErrorMessages() {}

  public static int badUsage(ParameterException fault, String[] args) {
    CommandLine command = fault.getCommandLine();
    PrintWriter err = command.getErr();
    print(err, describe(fault));
    err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
    return CommandFailure.BAD_USAGE;
  }

  public static int failed(Exception fault, PrintWriter err) {
    if (fault instanceof CommandFailure failure) {
      print(err, String.valueOf(failure.getMessage()));
      return failure.exitCode();
    }
    err.println("Tachline hit a fault of its own. Please report it, with these lines:");
    fault.printStackTrace(err);
    return CommandFailure.FAILED;
  }

  private static String describe(ParameterException fault) {
    if (!(fault instanceof UnmatchedArgumentException unmatched)
        || unmatched.getUnmatched().isEmpty()) {
      return String.valueOf(fault.getMessage());
    }
    String word = unmatched.getUnmatched().get(0);
    CommandSpec command = fault.getCommandLine().getCommandSpec();
    if (unmatched.isUnknownOption()) {
      String name = word.replaceFirst("=.*", "");
      return "Unknown option " + name + "." + suggest(name, command.optionsMap().keySet());
    }
    return command.subcommands().isEmpty()
        ? "Unexpected argument " + word + "."
        : "Unknown command " + word + "." + suggest(word, command.subcommands().keySet());
  }

  private static String suggest(String word, Set<String> choices) {
    return Spelling.nearest(word, List.copyOf(choices))
        .map(nearest -> " Did you mean " + nearest + "?")
        .orElse("");
  }

  private static void print(PrintWriter err, String message) {
    message.lines().map(Printable::line).forEach(err::println);
  }
}
