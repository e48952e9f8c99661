package dev.tachline.app.route;

import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The table of a server's routes. Every request passes here first, and has its key checked. */
public final class Routes {
  private final AccessControl access;
  private final Workers workers;
  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private final Map<String, Absence> absences = new ConcurrentHashMap<>();
  private final List<Dialect> dialects = new CopyOnWriteArrayList<>();

  private record Entry(PathTemplate template, Endpoint endpoint) {}

  private record Absence(Access access, Refusal refusal) {}

  private record Dialect(
      Predicate<RoutingContext> speaksTo, BiConsumer<RoutingContext, Refusal> refuse) {}

  public Routes(Vertx vertx, Router router, Guard guard) {
    access = new AccessControl(guard);
    workers = new Workers(vertx, guard.queryTime(), access);
    FaultReplies.mount(router);
    router.route().handler(this::dispatch);
  }

  public void add(List<Endpoint> endpoints) {
    for (Endpoint endpoint : endpoints) {
      entries.add(new Entry(new PathTemplate(endpoint.path()), endpoint));
    }
  }

  public List<Endpoint> all() {
    return entries.stream().map(Entry::endpoint).toList();
  }

  /** Says why the routes under a prefix are missing, to those who could call them. */
  public void explainAbsence(String prefix, Access callers, Refusal refusal) {
    absences.put(prefix, new Absence(callers, refusal));
  }

  public void endAbsence(String prefix) {
    absences.remove(prefix);
  }

  /** For a protocol that has its own form of error. */
  public void refuseWith(
      Predicate<RoutingContext> speaksTo, BiConsumer<RoutingContext, Refusal> refuse) {
    dialects.add(new Dialect(speaksTo, refuse));
  }

  private void dispatch(RoutingContext exchange) {
    BrowserRules.apply(exchange.response());
    try {
      // As it was sent first: tidying would change an id that holds dots or slashes.
      String path = exchange.request().path();
      if (!path.startsWith("/api/") || entriesAt(path).isEmpty()) {
        path = tidyPath(exchange);
      }
      List<Entry> here = entriesAt(path);
      String method = exchange.request().method().name().replace("HEAD", "GET");
      for (Entry entry : here) {
        if (entry.endpoint().method().equals(method)) {
          Caller caller = access.admit(exchange, entry.endpoint().access());
          workers.start(exchange, entry.endpoint(), entry.template().valuesIn(path), caller);
          return;
        }
      }
      unlisted(exchange, path, here);
    } catch (Refusal e) {
      dialects.stream()
          .filter(dialect -> dialect.speaksTo().test(exchange))
          .findFirst()
          .map(Dialect::refuse)
          .orElse(FaultReplies::failed)
          .accept(exchange, e);
    }
  }

  private void unlisted(RoutingContext exchange, String path, List<Entry> otherMethods) {
    for (Map.Entry<String, Absence> absence : absences.entrySet()) {
      if (otherMethods.isEmpty() && path.startsWith(absence.getKey())) {
        access.admit(exchange, absence.getValue().access());
        throw absence.getValue().refusal();
      }
    }
    access.admit(exchange, accessTo(exchange.request().method().name(), path));
    if (otherMethods.isEmpty()) {
      exchange.next();
      return;
    }
    String allowed =
        otherMethods.stream()
            .map(entry -> entry.endpoint().method().replace("GET", "GET, HEAD"))
            .sorted()
            .collect(Collectors.joining(", "));
    exchange.response().putHeader("Allow", allowed);
    throw new Refusal(
        405,
        "This route does not take %s. Use %s."
            .formatted(exchange.request().method(), allowed.replace(", ", " or ")));
  }

  /** Whatever is not declared is for admins, but for parts of the registry's own protocol. */
  private static Access accessTo(String method, String path) {
    if (method.equals("POST")) {
      // A node that writes Avro to Kafka posts its schema to learn the schema's id.
      return path.startsWith("/registry/subjects/") ? Access.SENDERS : Access.ADMINS;
    }
    if (method.equals("GET") && path.startsWith("/registry/")) {
      // Newer serializers ask for this first, and go on only after its 404.
      return path.startsWith("/registry/associations") ? Access.KEY_HOLDERS : Access.OPERATORS;
    }
    return Access.ADMINS;
  }

  /** The routes of the template that fits best. */
  private List<Entry> entriesAt(String path) {
    return entries.stream()
        .filter(entry -> entry.template().matches(path))
        .max(Comparator.comparingInt(entry -> entry.template().fixedCharacters()))
        .map(best -> best.endpoint().path())
        .map(best -> entries.stream().filter(each -> each.endpoint().path().equals(best)).toList())
        .orElse(List.of());
  }

  /** The path that the router matches, with dot segments and escapes resolved. */
  private static String tidyPath(RoutingContext exchange) {
    try {
      return exchange.normalizedPath().replaceFirst("(?<=.)/$", "");
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "The path has a broken escape. Write a percent sign as %25.");
    }
  }
}
