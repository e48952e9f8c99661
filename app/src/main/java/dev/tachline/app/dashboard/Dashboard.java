package dev.tachline.app.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tachline.app.reload.LiveConfig;
import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.config.Configuration;
import dev.tachline.sinks.Store;
import java.time.Instant;
import java.util.List;

/** The routes that the page needs beyond the general API. */
public final class Dashboard {
  private Dashboard() {}

  /**
   * Makes the routes.
   *
   * @param simulated whether the page should say that the data is made up
   */
  public static List<Endpoint> endpoints(Store store, LiveConfig config, boolean simulated) {
    return List.of(
        Endpoint.get(
                "/api/v1/dashboard", Access.TENANTS, "Who is calling, and how fresh the data is.")
            .takes("tenant")
            .answer(
                call -> Reply.json(context(call, store, config.get()).put("simulated", simulated))),
        TargetRoute.of(store, config),
        PrefillRoute.of(store));
  }

  private static ObjectNode context(Call call, Store store, Configuration config) {
    Instant clock = store.status().clock();
    ObjectNode json =
        Reply.object()
            .put("role", roleOf(call))
            .put("tenant", call.ownTenant())
            .put("now", Instant.now().toString())
            .put("pipeline_clock", clock == null ? null : clock.toString())
            .put("window_seconds", config.policy().window().toSeconds())
            .put("stall_ms", config.retention().timelines().stall().toMillis());
    config.policy().labels().forEach(json.putArray("labels")::add);
    return json;
  }

  private static String roleOf(Call call) {
    if (call.ownTenant() != null) {
      return "tenant";
    }
    return call.allows(Access.ADMINS) ? "admin" : "viewer";
  }
}
