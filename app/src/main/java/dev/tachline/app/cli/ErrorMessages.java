package dev.tachline.app.cli;

import dev.tachline.app.logging.Printable;
import java.io.PrintWriter;
import picocli.CommandLine;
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
    boolean isCommand =
        !unmatched.isUnknownOption() && !fault.getCommandLine().getSubcommands().isEmpty();
    String problem =
        isCommand
            ? "Unknown command: '" + unmatched.getUnmatched().get(0) + "'"
            : String.valueOf(fault.getMessage());
    return unmatched.getSuggestions().stream()
        .findFirst()
        .map(nearest -> problem + ". Did you mean " + nearest + "?")
        .orElse(problem);
  }

  private static void print(PrintWriter err, String message) {
    message.lines().map(Printable::line).forEach(err::println);
  }
}
