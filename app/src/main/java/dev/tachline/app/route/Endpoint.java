package dev.tachline.app.route;

import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One route, declared once.
 *
 * <pre>{@code
 * Endpoint.get("/api/v1/usage", Access.TENANTS, "Usage by tenant and model.")
 *     .takes("from", "to", "tenant")
 *     .answer(call -> Reply.json(usage(call.range(), call.text("tenant"))));
 * }</pre>
 *
 * @param path may hold placeholders, as in {@code /requests/{id}}. One at the end takes slashes too
 * @param parameters the only ones that the query may hold; {@code labels.*} stands for any label
 */
public record Endpoint(
    String method,
    String path,
    Access access,
    String description,
    List<String> parameters,
    Work work) {

  /**
   * Answers a call, and may block. It can throw a {@link Refusal}, or an IllegalArgumentException,
   * whose message goes to the caller with status 400.
   */
  public interface Answer {
    Reply to(Call call) throws IOException;
  }

  /** Where and how a route does its work. */
  public sealed interface Work {}

  record Query(Answer answer) implements Work {}

  record Check(Answer answer) implements Work {}

  record OnEventLoop(Handler<RoutingContext> handler) implements Work {}

  /** Also answers {@code HEAD}. */
  public static Draft get(String path, Access access, String description) {
    return new Draft("GET", path, access, description, List.of());
  }

  public static Draft post(String path, Access access, String description) {
    return new Draft("POST", path, access, description, List.of());
  }

  /** Runs a route that was declared with {@link Draft#answer} on this thread, with no server. */
  public Reply answer(List<Map.Entry<String, String>> query) throws IOException {
    return ((Query) work).answer().to(Call.to(this, query));
  }

  /** A route that still lacks its handler. */
  public record Draft(
      String method, String path, Access access, String description, List<String> parameters) {

    public Draft takes(String... names) {
      return takes(List.of(names));
    }

    /** Adds to those already named. */
    public Draft takes(List<String> names) {
      List<String> all = Stream.concat(parameters.stream(), names.stream()).toList();
      return new Draft(method, path, access, description, all);
    }

    /** On the query pool, so that slow queries hold up neither ingestion nor health checks. */
    public Endpoint answer(Answer answer) {
      return with(new Query(answer));
    }

    /**
     * For a short check that must not wait behind queries. If it takes no parameter, it ignores
     * any.
     */
    public Endpoint answerPromptly(Answer answer) {
      return with(new Check(answer));
    }

    /** The handler gets the exchange with its body and query unread, and must not block. */
    public Endpoint handle(Handler<RoutingContext> handler) {
      return with(new OnEventLoop(handler));
    }

    private Endpoint with(Work work) {
      var endpoint = new Endpoint(method, path, access, description, parameters, work);
      TenantScope.requireAble(endpoint);
      return endpoint;
    }
  }
}
