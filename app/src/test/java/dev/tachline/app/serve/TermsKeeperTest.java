package dev.tachline.app.serve;

import static org.awaitility.Awaitility.await;

import dev.tachline.app.alerts.Configured;
import dev.tachline.config.Configuration;
import dev.tachline.sinks.Store;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TermsKeeperTest {
  private static final Configuration FIRST = priced(1, "");

  private final Lifetime lifetime = new Lifetime();
  private final List<Configuration> stored = new CopyOnWriteArrayList<>();
  private volatile Configuration inForce = FIRST;

  @AfterEach
  void stop() {
    lifetime.stop();
  }

  @Test
  void aReloadOfKeysAloneDoesNotUndoPricesThatAnotherProcessStored() {
    TermsKeeper keeper = new TermsKeeper(FIRST, () -> inForce, stored::add, lifetime);

    inForce = priced(1, "auth: {keys: [{key: k, role: admin}]}");
    keeper.catchUp();
    inForce = priced(2, "");
    keeper.catchUp();

    await().until(() -> stored.equals(List.of(priced(2, ""))));
  }

  @Test
  void afterAnOutageTheStoreGetsTheLatestPricesAndNoneBetween() {
    Consumer<Configuration> store =
        config -> {
          if (config.equals(priced(2, ""))) {
            inForce = priced(3, "");
            Store.open("no database").close();
          }
          stored.add(config);
        };

    inForce = priced(2, "");
    new TermsKeeper(FIRST, () -> inForce, store, lifetime).catchUp();

    await().until(() -> stored.equals(List.of(priced(3, ""))));
  }

  private static Configuration priced(int price, String more) {
    return Configured.from(
        "prices: {rules: [{per_million: {input: %d, output: 0}}]}\n%s".formatted(price, more));
  }
}
