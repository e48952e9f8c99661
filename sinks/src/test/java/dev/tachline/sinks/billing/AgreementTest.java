package dev.tachline.sinks.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.billing.Invoice;
import dev.tachline.core.billing.InvoiceLine;
import dev.tachline.core.billing.Usage;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Micros;
import dev.tachline.core.event.Status;
import dev.tachline.core.policy.Match;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.policy.PriceList;
import dev.tachline.core.policy.PriceRule;
import dev.tachline.core.policy.Timeouts;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Rates;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import dev.tachline.core.summary.Count;
import dev.tachline.schemas.json.EventJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Request costs, the ledger and the unrounded invoices agree to the last digit, with each other and
 * with arithmetic done here, whatever the order, repeats, revisions, closings and price changes.
 */
class AgreementTest extends BooksFixture {
  private static final List<String> TENANTS = List.of("acme", "=cmd()", "unknown");
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final int SECONDS = 61 * 86_400;
  private static final int REQUESTS = 150;
  private static final int BATCHES = 6;

  /** The model qwen has a price only if {@code pricesAll}. A later rule and a tier move about. */
  private record Prices(
      Rates base, Instant change, Rates later, long threshold, Rates tier, boolean pricesAll) {
    static Prices drawn(Random random, boolean pricesAll) {
      return new Prices(
          drawRates(random),
          START.plusSeconds(random.nextInt(SECONDS)),
          drawRates(random),
          random.nextInt(3_000_000),
          drawRates(random),
          pricesAll);
    }

    PriceRule[] rules() {
      Match match = new Match(pricesAll ? "*" : "llama", null, null, Map.of());
      return new PriceRule[] {
        new PriceRule("base", match, null, base, List.of(new PriceRule.Tier(threshold, tier))),
        new PriceRule("later", match, change, later, List.of())
      };
    }

    BigDecimal cost(RequestRecord request) {
      TokenCounts used = request.tokens();
      Rates rates =
          request.priceTimeMicros() >= Micros.of(change)
              ? later
              : used.input() > threshold ? tier : base;
      return request.status() == Status.ERROR
          ? BigDecimal.ZERO
          : times(rates.input(), used.input() - used.cachedInput() - used.cacheWrite())
              .add(times(rates.cachedInput(), used.cachedInput()))
              .add(times(rates.cacheWrite(), used.cacheWrite()))
              .add(times(rates.output(), used.output() - used.reasoning()))
              .add(times(rates.reasoning(), used.reasoning()));
    }

    private static Rates drawRates(Random random) {
      // More decimals than a database's fixed-point type would keep.
      Supplier<BigDecimal> rate =
          () -> BigDecimal.valueOf(random.nextLong(Long.MAX_VALUE), 18 + random.nextInt(4));
      return new Rates(rate.get(), rate.get(), rate.get(), rate.get(), rate.get());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void whileMonthsAreOpenAllIsAtTheLatestPrices(long seed) {
    Random random = new Random(seed);
    List<RequestRecord> truth = requests(random);
    Prices last = Prices.drawn(random, true);
    adopt(Prices.drawn(random, false).rules());
    int changeAt = random.nextInt(BATCHES);

    deliver(
        truth,
        random,
        batch -> {
          if (batch == changeAt) {
            adopt(last.rules());
          }
        });

    assertAgreement(Stream.concat(find(MARCH).stream(), find(APRIL).stream()).toList(), truth);
    assertThat(sum(ledger().stream().map(AgreementTest::cost)))
        .isEqualByComparingTo(sum(truth.stream().map(last::cost)));
  }

  @ParameterizedTest
  @ValueSource(longs = {4, 5, 6})
  void acrossClosingsEveryTokenIsBilledOnce(long seed) {
    Random random = new Random(seed);
    List<RequestRecord> truth = requests(random);
    adopt(Prices.drawn(random, false).rules());
    Map<YearMonth, List<Invoice>> asClosed = new HashMap<>();
    List<Runnable> steps =
        Arrays.asList(
            () -> asClosed.put(MARCH, close(MARCH, Obstacle.UNPRICED)),
            () -> asClosed.put(APRIL, close(APRIL, Obstacle.UNPRICED)),
            () ->
                close(
                    new InvoiceQuery(APRIL, "acme", true, Instant.parse("2026-04-20T00:00:00Z")),
                    Obstacle.UNPRICED),
            () -> adopt(Prices.drawn(random, false).rules()),
            () -> adopt(Prices.drawn(random, true).rules()),
            () ->
                adopt(
                    "USD", "America/St_Johns", Prices.drawn(random, random.nextBoolean()).rules()));
    Collections.shuffle(steps, random);

    deliver(truth, random, batch -> steps.get(batch).run());
    adopt(Prices.drawn(random, true).rules());

    asClosed.forEach((month, invoices) -> assertThat(find(month)).isEqualTo(invoices));
    assertAgreement(
        Stream.of(MARCH.minusMonths(1), MARCH, APRIL, MAY)
            .flatMap(month -> close(month).stream())
            .toList(),
        truth);
  }

  @Test
  void shuffledAndRepeatedEventsCostTheSameEverywhere() {
    Random random = new Random(7);
    List<RequestRecord> truth = requests(random);
    List<Event> events = new ArrayList<>();
    for (RequestRecord request : truth) {
      eventsOf(request)
          .forEach(event -> events.addAll(Collections.nCopies(1 + random.nextInt(3), event)));
    }
    Prices first = Prices.drawn(random, false);
    Prices last = Prices.drawn(random, true);
    adopt(first.rules());

    // The second pipeline has forgotten the first one's requests, as after the horizon.
    assemble(events, first, random);
    adopt(last.rules());
    assemble(events, first, random);

    assertAgreement(Stream.concat(find(MARCH).stream(), find(APRIL).stream()).toList(), truth);
    assertThat(total().costs().get("USD"))
        .isEqualByComparingTo(sum(truth.stream().map(last::cost)))
        .isEqualByComparingTo(sum(ledger().stream().map(AgreementTest::cost)));
    assertThat(total().count(Count.UNPRICED_REQUESTS)).isZero();
  }

  private void assemble(List<Event> events, Prices prices, Random random) {
    PriceList list = new PriceList("USD", PriceList.DEFAULT.billed(), List.of(prices.rules()));
    List<RequestRecord> records = new ArrayList<>();
    BatchAssembler assembler =
        new BatchAssembler(
            new Policy(List.of(), List.of(), list, Timeouts.DEFAULT, Policy.DEFAULT.window()),
            records::add);
    Collections.shuffle(events, random);
    events.forEach(assembler::accept);
    assembler.finish();
    write(records.toArray(RequestRecord[]::new));
  }

  private static Stream<Event> eventsOf(RequestRecord request) {
    TokenCounts used = request.tokens();
    String json =
        """
        {"type":"start","request_id":"%1$s","time":%2$d,"model":"%4$s","tenant":"%5$s"}
        {"type":"tokens","request_id":"%1$s","time":%3$d,"index":0}
        {"type":"end","request_id":"%1$s","time":%3$d,"chunks":1,"status":"%6$s",\
        "input_tokens":%7$d,"cached_input_tokens":%8$d,"cache_write_tokens":%9$d,\
        "output_tokens":%10$d,"reasoning_tokens":%11$d}
        """
            .formatted(
                request.requestId(),
                request.priceTimeMicros(),
                request.finishMicros(),
                request.identity().model(),
                request.identity().tenant(),
                request.status().key(),
                used.input(),
                used.cachedInput(),
                used.cacheWrite(),
                used.output(),
                used.reasoning());
    return json.lines().map(line -> EventJson.parse(line.getBytes(UTF_8)));
  }

  private void assertAgreement(List<Invoice> invoices, List<RequestRecord> truth) {
    BigDecimal invoiced = sum(invoices.stream().map(Invoice::exactTotal));
    assertThat(
            sum(select("SELECT cost FROM requests WHERE billable").stream().map(BigDecimal::new)))
        .isEqualByComparingTo(invoiced);
    assertThat(sum(ledger().stream().map(AgreementTest::cost))).isEqualByComparingTo(invoiced);
    Map<String, Long> billedTokens = new HashMap<>();
    for (Invoice invoice : invoices) {
      List<Backing> rows =
          backing(invoice.month(), invoice.tenant()).stream()
              .filter(row -> row.line() != null)
              .toList();
      rows.forEach(row -> billedTokens.merge(row.requestId(), row.tokens(), Long::sum));
      for (InvoiceLine line : invoice.lines()) {
        assertThat(
                sum(
                    rows.stream()
                        .filter(row -> Objects.equals(row.line(), line.line()))
                        .map(Backing::amount)))
            .isEqualByComparingTo(line.exactAmount());
        assertThat(line.amount()).isEqualTo(line.exactAmount().setScale(2, RoundingMode.HALF_UP));
      }
      assertThat(sum(invoice.lines().stream().map(InvoiceLine::amount)))
          .isEqualByComparingTo(invoice.total());
    }
    for (RequestRecord request : truth) {
      assertThat(billedTokens.getOrDefault(request.requestId(), 0L))
          .as(request.requestId())
          .isEqualTo(
              request.status() == Status.ERROR
                  ? 0
                  : request.tokens().input() + request.tokens().output());
    }
  }

  /** Each request up to three times, and some as lost too, in any order. */
  private void deliver(List<RequestRecord> truth, Random random, Consumer<Integer> afterBatch) {
    List<RequestRecord> sent = new ArrayList<>();
    for (RequestRecord request : truth) {
      sent.addAll(Collections.nCopies(1 + random.nextInt(3), request));
      if (random.nextBoolean()) {
        Identity who = request.identity();
        Instant silent =
            Micros.toInstant(request.finishMicros()).minusSeconds(random.nextInt(86_400));
        sent.add(
            request(
                request.requestId(),
                who.tenant(),
                who.model(),
                Status.LOST,
                silent,
                tokens(random)));
      }
    }
    Collections.shuffle(sent, random);
    for (int batch = 0; batch < BATCHES; batch++) {
      write(
          sent.subList(batch * sent.size() / BATCHES, (batch + 1) * sent.size() / BATCHES)
              .toArray(RequestRecord[]::new));
      afterBatch.accept(batch);
      if (random.nextBoolean()) {
        books().reprice();
      }
    }
  }

  private static List<RequestRecord> requests(Random random) {
    List<Status> statuses = List.of(Status.OK, Status.OK, Status.CANCELLED, Status.ERROR);
    return IntStream.range(0, REQUESTS)
        .mapToObj(
            i ->
                request(
                    "r" + i,
                    TENANTS.get(random.nextInt(TENANTS.size())),
                    random.nextBoolean() ? "llama" : "qwen",
                    statuses.get(random.nextInt(statuses.size())),
                    START.plusSeconds(random.nextInt(SECONDS)),
                    tokens(random)))
        .toList();
  }

  private static TokenCounts tokens(Random random) {
    long cached = random.nextInt(1_000_000);
    long written = random.nextInt(1_000_000);
    long reasoning = random.nextInt(10_000);
    return new TokenCounts(
        cached + written + random.nextInt(1_000_000),
        cached,
        written,
        reasoning + random.nextInt(10_000),
        reasoning);
  }

  private static BigDecimal cost(Usage usage) {
    return requireNonNullElse(usage.kind().charge().amountFor(usage.tokens()), BigDecimal.ZERO);
  }

  private static BigDecimal times(BigDecimal perMillion, long tokens) {
    return perMillion.multiply(BigDecimal.valueOf(tokens, 6));
  }

  private static BigDecimal sum(Stream<BigDecimal> amounts) {
    return amounts.reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
