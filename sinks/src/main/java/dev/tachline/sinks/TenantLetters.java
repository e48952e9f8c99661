package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tachline.sinks.sql.Row;
import dev.tachline.sinks.sql.Transaction;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds one tenant's dead letters: those that name it, and those of its stored requests. */
final class TenantLetters {
  /** The driver fetches a thousand rows at once, so larger payloads are asked for apart. */
  private static final int SMALL_BYTES = 16 << 10;

  private static final int LARGE_AT_ONCE = 32;
  private static final int IDS_AT_ONCE = 50_000;
  private static final String SELECT = "SELECT id, request_id, payload FROM dead_letters WHERE ";

  private final String tenant;
  private final Set<Integer> nameBytes;
  private final List<String> found = new ArrayList<>();

  /** The letters that do not say whose they are, by request id. */
  private final Map<String, List<String>> unnamed = new HashMap<>();

  private TenantLetters(String tenant) {
    this.tenant = tenant;
    nameBytes = Set.of(tenant.getBytes(UTF_8).length);
  }

  /** Returns their ids. */
  static List<String> find(Transaction transaction, String tenant) throws SQLException {
    TenantLetters letters = new TenantLetters(tenant);
    transaction.query(SELECT + "octet_length(payload) <= ?", List.of(SMALL_BYTES), letters::look);
    List<String> large =
        transaction.list(
            "SELECT id FROM dead_letters WHERE octet_length(payload) > ?",
            List.of(SMALL_BYTES),
            row -> row.text("id"));
    for (List<String> ids : inPieces(large, LARGE_AT_ONCE)) {
      transaction.query(SELECT + "id = ANY(?)", List.of(ids), letters::look);
    }
    for (List<String> ids : inPieces(List.copyOf(letters.unnamed.keySet()), IDS_AT_ONCE)) {
      transaction.query(
          "SELECT request_id FROM requests WHERE tenant = ? AND request_id = ANY(?)",
          List.of(tenant, ids),
          row ->
              letters.found.addAll(
                  letters.unnamed.getOrDefault(row.text("request_id"), List.of())));
    }
    return letters.found;
  }

  static void delete(Store store, List<String> letters) {
    for (List<String> ids : inPieces(letters, IDS_AT_ONCE)) {
      store.write(
          transaction -> {
            transaction.update("DELETE FROM dead_letter_replays WHERE letter_id = ANY(?)", ids);
            return transaction.update("DELETE FROM dead_letters WHERE id = ANY(?)", ids);
          });
    }
  }

  private void look(Row row) throws SQLException {
    LetterClues clues =
        LetterClues.in(requireNonNullElse(row.bytes("payload"), new byte[0]), nameBytes);
    String known = row.optionalText("request_id");
    String requestId = known != null ? known : clues.requestId();
    if (clues.tenants().contains(tenant)) {
      found.add(row.text("id"));
    } else if (clues.tenants().isEmpty() && requestId != null) {
      unnamed.computeIfAbsent(requestId, absent -> new ArrayList<>()).add(row.text("id"));
    }
  }

  private static List<List<String>> inPieces(List<String> all, int size) {
    List<List<String>> pieces = new ArrayList<>();
    for (int from = 0; from < all.size(); from += size) {
      pieces.add(all.subList(from, Math.min(all.size(), from + size)));
    }
    return pieces;
  }
}
