package dev.tachline.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tachline.app.HttpCalls;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Calls the API with mutated parameters and cursors. No answer may be a fault of the server's. */
final class QueryFuzz {
  private static final List<String> LIKELY =
      List.of(
          "0000-01-01T00:00:00Z",
          "1969-12-31T23:59:59.999999999Z",
          "1970-01-01T00:00:00Z",
          "9999-12-31T23:59:59.999999999-18:00",
          "0000-01",
          "1970-01",
          "9999-12",
          "-999999999-01",
          "+999999999-12",
          "1us",
          "0s",
          "1s",
          "3650d",
          "999999999999d",
          "9223372036854775807s",
          "\0",
          "labels.",
          "labels.\"'",
          "%",
          "\\");

  private final HttpCalls server;
  private final List<String> failed = new ArrayList<>();
  private final List<String> seeds = new ArrayList<>();

  /** Each seed must be answered, and adds its second page as another. */
  QueryFuzz(HttpCalls server) throws IOException, InterruptedException {
    this.server = server;
    for (String seed : Files.readAllLines(Seeds.FOLDER.resolve("queries.txt"))) {
      HttpCalls.Answer answer = call(seed);
      if (answer.status() != 200) {
        failed.add("The seed " + seed + ": " + answer.body());
      }
      seeds.add(seed);
      if (answer.body().contains("\"next_cursor\":\"")) {
        JsonNode cursor = answer.json().path("next_cursor");
        seeds.addAll(Collections.nCopies(2, seed + "&cursor=" + cursor.asText()));
      }
    }
    assertThat(seeds).anyMatch(seed -> seed.contains("cursor="));
  }

  /** Returns the calls that failed, with their answers. */
  List<String> run(Random random, int calls) throws IOException, InterruptedException {

    for (int i = 0; i < calls; i++) {
      String query = mutant(Extremes.any(seeds, random), random);
      try {
        HttpCalls.Answer answer = call(query);
        if (answer.status() >= 500) {
          failed.add(query + ": " + answer.body());
        }
      } catch (IOException brokenOff) {
        failed.add(query + ": " + brokenOff);
      }
    }
    return failed;
  }

  private HttpCalls.Answer call(String line) throws IOException, InterruptedException {
    String[] parts = line.split(" ", 2);
    return server.call(parts[0], parts[1], "");
  }

  private static String mutant(String seed, Random random) {
    int mark = seed.indexOf('?') + 1;
    List<String> pairs = new ArrayList<>(List.of(seed.substring(mark).split("&", -1)));
    do {
      int at =
          seed.contains("cursor=") && random.nextBoolean()
              ? pairs.size() - 1
              : random.nextInt(pairs.size());
      String[] pair = pairs.get(at).split("=", 2);
      String original = seed.substring(mark).split("&", -1)[at].split("=", 2)[1];
      pairs.set(
          at,
          pair[0]
              + "="
              + URLEncoder.encode(
                  pair[0].equals("cursor") ? cursor(original, random) : value(original, random),
                  UTF_8));
    } while (random.nextInt(3) == 0);
    return seed.substring(0, mark) + String.join("&", pairs);
  }

  private static String value(String original, Random random) {
    List<String> alike =
        LIKELY.stream().filter(each -> shape(each).equals(shape(original))).toList();
    return switch (random.nextInt(8)) {
      case 0 -> "";
      case 1 -> Extremes.any(Extremes.NUMBERS, random);
      case 2 -> Extremes.any(Extremes.TEXTS, random);
      case 3 -> original.replaceFirst("\\d+", Extremes.any(Extremes.NUMBERS, random));
      default -> Extremes.any(alike.isEmpty() ? LIKELY : alike, random);
    };
  }

  private static String shape(String value) {
    return value.contains(":")
        ? "time"
        : value.matches(".*\\d-\\d\\d")
            ? "month"
            : value.matches("\\d+[a-z]+") ? "duration" : "text";
  }

  private static String cursor(String original, Random random) {
    byte[] position = Base64.getUrlDecoder().decode(original);
    return Base64.getUrlEncoder().encodeToString(TextMutations.any(position, position, random));
  }
}
