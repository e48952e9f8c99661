package dev.tachline.gateway.dialect;

import java.util.Locale;
import java.util.function.ObjDoubleConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The syntax of {@code Server-Timing} and of the {@code X-TTFT-*-Ms} headers. */
final class TimingHeaders {
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,64}");
  private static final Pattern NUMBER =
      Pattern.compile("\"?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\"?");
  private static final int MAX_NUMBER_LENGTH = 40;

  private TimingHeaders() {}

  static @Nullable String stageOf(String header) {
    return switch (header.toLowerCase(Locale.ROOT)) {
      case "x-ttft-queue-ms" -> "queue";
      case "x-ttft-prefill-ms" -> "prefill";
      case "x-ttft-decode-ms" -> Stages.DECODE;
      default -> null;
    };
  }

  static boolean isServerTiming(String header) {
    return header.equalsIgnoreCase("Server-Timing");
  }

  /** Gives each metric that has a duration, with that in milliseconds. */
  static void serverTiming(String value, ObjDoubleConsumer<String> metrics) {
    // A description may hold commas and semicolons.
    String plain =
        QUOTED
            .matcher(value)
            .replaceAll(quoted -> Double.isNaN(millis(quoted.group())) ? "" : "$0");
    for (String metric : plain.toLowerCase(Locale.ROOT).split(",", -1)) {
      String[] parts = metric.split(";", -1);
      String name = parts[0].strip();
      for (int i = 1; i < parts.length; i++) {
        String[] parameter = parts[i].split("=", 2);
        if (parameter.length == 2 && parameter[0].strip().equals("dur")) {
          if (NAME.matcher(name).matches()) {
            metrics.accept(name, millis(parameter[1]));
          }
          break;
        }
      }
    }
  }

  /** NaN for anything but a number. */
  static double millis(String text) {
    String number = text.strip();
    return number.length() <= MAX_NUMBER_LENGTH && NUMBER.matcher(number).matches()
        ? Double.parseDouble(number.replace("\"", ""))
        : Double.NaN;
  }
}
