package dev.tachline.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.LateStages;
import dev.tachline.core.request.RequestRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out what one batch does to the rows of its request ids. */
final class RequestChanges {
  /** The rows that are already there, by id. */
  final Map<String, StoredRequest> known = new HashMap<>();

  /** To be added, by id. Each replaces any row that is known under that id. */
  final Map<String, RequestRecord> fresh = new LinkedHashMap<>();

  /** Rows that only gain stages, and keep their sequence number. */
  final List<StoredRequest> restaged = new ArrayList<>();

  final List<LateStages> unmatched = new ArrayList<>();
  int resent;

  RequestChanges(List<StoredRequest> rows) {
    rows.forEach(row -> known.put(row.request().requestId(), row));
  }

  /** An id as it reads back: UTF-8 has no lone surrogates. */
  static String stored(String requestId) {
    return new String(requestId.getBytes(UTF_8), UTF_8);
  }

  void add(RequestRecord request) {
    String id = stored(request.requestId());
    RequestRecord earlier = current(id);
    Optional<RequestRecord> next =
        earlier == null ? Optional.of(request) : Revisions.replacement(earlier, request);
    next.ifPresent(record -> fresh.put(id, record));
    resent += next.isEmpty() ? 1 : 0;
  }

  /** Called after the batch's requests are added, and once at most for an id. */
  void add(LateStages late) {
    String id = stored(late.requestId());
    RequestRecord request = current(id);
    if (request == null || request.status() == Status.LOST) {
      unmatched.add(late);
    } else if (request.finishMicros() == late.finishMicros()) {
      RequestRecord staged = request.withStages(late.stagesMicros());
      if (fresh.replace(id, staged) == null) {
        StoredRequest row = requireNonNull(known.get(id));
        restaged.add(
            new StoredRequest(row.sequence(), row.storedMicros(), staged, row.timelineState()));
      }
    }
  }

  private @Nullable RequestRecord current(String id) {
    StoredRequest row = known.get(id);
    RequestRecord added = fresh.get(id);
    return added != null || row == null ? added : row.request();
  }
}
