package dev.tachline.app.api;

import dev.tachline.app.route.Call;
import dev.tachline.app.route.Range;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Slo;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.sinks.query.RequestFilter;
import dev.tachline.sinks.query.RequestOrder;
import dev.tachline.sinks.query.Slowness;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads which requests a call selects, and in what order. */
public final class RequestParameters {
  public static final List<String> NAMES =
      Stream.of(
              List.of("from", "to"),
              RequestFilter.FIELDS,
              List.of(Call.ANY_LABEL, "missed"),
              Arrays.stream(Slowness.values()).map(RequestParameters::floorName).toList())
          .flatMap(List::stream)
          .toList();

  private static final String BY_TIME = "time";
  private static final Map<String, List<String>> CHOICES =
      Map.of("status", keys(Status.values()), "verdict", keys(Verdict.values()));

  private RequestParameters() {}

  public static RequestFilter filter(Call call) {
    Map<String, List<String>> fields = new HashMap<>();
    for (String name : RequestFilter.FIELDS) {
      List<String> choices = CHOICES.get(name);
      fields.put(
          name,
          choices != null
              ? call.choices(name, choices)
              : Stream.ofNullable(call.text(name)).toList());
    }
    Map<Slowness, Double> floors = new EnumMap<>(Slowness.class);
    for (Slowness figure : Slowness.values()) {
      String text = call.text(floorName(figure));
      if (text != null) {
        floors.put(figure, micros(floorName(figure), text));
      }
    }
    Range range = call.range();
    return new RequestFilter(
        range.fromMicros(), range.toMicros(), fields, call.labels(), missed(call), floors);
  }

  static RequestOrder order(Call call) {
    String sort =
        call.choice(
            "sort", Stream.concat(Stream.of(BY_TIME), keys(Slowness.values()).stream()).toList());
    return new RequestOrder(
        sort.equals(BY_TIME) ? null : Slowness.valueOf(sort.toUpperCase(Locale.ROOT)),
        call.choice("order", List.of("desc", "asc")).equals("desc"));
  }

  private static List<String> missed(Call call) {
    List<String> targets = call.list("missed");
    for (String target : targets) {
      if (!target.equals(RequestFilter.ANY_TARGET) && !Slo.isTarget(target)) {
        throw new IllegalArgumentException(
            "missed (\"" + target + "\") is not one of any, ttft, tpot, itl, e2e, stage.NAME.");
      }
    }
    return targets;
  }

  private static double micros(String name, String millis) {
    if (!millis.matches("[0-9]{1,12}(\\.[0-9]{1,20})?")) {
      throw new IllegalArgumentException(
          name + " (\"" + millis + "\") is not a number of milliseconds, such as 250 or 0.5.");
    }
    return new BigDecimal(millis).movePointRight(3).doubleValue();
  }

  private static String floorName(Slowness figure) {
    return "min_" + figure.key() + "_ms";
  }

  private static List<String> keys(Enum<?>[] constants) {
    return Arrays.stream(constants).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
  }
}
