package dev.tachline.sinks;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One row for each request. A request id that is reused after the horizon has a row for each use.
 */
final class RequestTable {
  /** Only the latest lost row before a revision goes: an older one is an earlier use of the id. */
  private static final String DELETE_REVISED =
      """
      DELETE FROM lost_requests WHERE sequence IN (
        SELECT max(lost.sequence)
        FROM revisions JOIN lost_requests AS lost ON lost.request_id = revisions.request_id
        WHERE lost.sequence < revisions.sequence AND lost.revision < revisions.revision
        GROUP BY revisions.sequence)
      """;

  private RequestTable() {}

  private record Numbered(long sequence, RequestRecord request) {}

  static void write(Transaction transaction, List<RequestRecord> requests) throws SQLException {
    if (requests.isEmpty()) {
      return;
    }
    Connection connection = transaction.connection();
    Sql.update(connection, "UPDATE request_sequence SET taken = taken + ?", requests.size());
    long sequence = Sql.number(connection, "SELECT taken FROM request_sequence") - requests.size();
    List<Numbered> ended = new ArrayList<>(requests.size());
    List<Numbered> lost = new ArrayList<>();
    List<Numbered> revisions = new ArrayList<>();
    for (RequestRecord request : requests) {
      Numbered numbered = new Numbered(++sequence, request);
      (request.status() == Status.LOST ? lost : ended).add(numbered);
      if (request.revision() > 0) {
        revisions.add(numbered);
      }
    }
    Transaction.Columns<Numbered> columns =
        (row, each) ->
            write(row.int64(each.sequence()).int64(transaction.storedMicros()), each.request());
    transaction.append("ended_requests", ended, columns);
    transaction.append("lost_requests", lost, columns);
    if (!revisions.isEmpty()) {
      transaction.append(
          "revisions",
          revisions,
          (row, each) ->
              row.int64(each.sequence())
                  .text(each.request().requestId())
                  .int32(each.request().revision()));
      Sql.update(connection, DELETE_REVISED);
      Sql.update(connection, "DELETE FROM revisions");
    }
  }

  static List<RequestRecord> find(Connection connection, String requestId) throws SQLException {
    List<RequestRecord> found = new ArrayList<>();
    Sql.query(
        connection,
        "SELECT * FROM requests WHERE request_id = ? ORDER BY sequence",
        List.of(requestId),
        row -> found.add(read(row)));
    return found;
  }

  private static void write(RowWriter row, RequestRecord request) throws SQLException {
    Identity identity = request.identity();
    row.text(request.requestId()).int32(request.revision());
    row.text(identity.model()).text(identity.tenant()).text(identity.node());
    row.text(identity.useCase()).text(JsonColumn.TEXTS.write(identity.labels()));
    row.text(identity.parentId()).text(identity.traceId());
    row.text(request.status().key()).int32(request.httpStatus()).text(request.errorType());
    row.int64(request.arrivalMicros()).int64(request.finishMicros());
    row.int64(request.priceTimeMicros());
    Flags flags = request.flags();
    row.bool(flags.incomplete()).bool(flags.clockSkew()).bool(flags.estimated());
    BillingColumns.writeTokens(row, request.tokens());
    row.int64(request.timedTokens()).int32(request.chunks()).int32(request.answerIndex());
    Latency latency = request.latency();
    row.int64(latency.ttftMicros()).int64(latency.e2eMicros()).float64(latency.tpotMicros());
    row.int64(latency.ttstMicros()).int64(latency.maxGapMicros()).int64(latency.ttfaMicros());
    row.text(JsonColumn.NUMBERS.write(request.stagesMicros()));
    Judgement judgement = request.judgement();
    row.text(judgement.slo()).text(judgement.verdict().name().toLowerCase(Locale.ROOT));
    row.text(JsonColumn.NAMES.write(judgement.missed()));
    BillingColumns.writeCharge(row, request.charge(), request.tokens());
    row.bytes(TimelineColumn.write(request.timeline()));
  }

  private static RequestRecord read(ResultSet row) throws SQLException {
    return new RequestRecord(
        row.getString("request_id"),
        row.getInt("revision"),
        new Identity(
            row.getString("model"),
            row.getString("tenant"),
            row.getString("node"),
            row.getString("use_case"),
            JsonColumn.TEXTS.read(row, "labels"),
            row.getString("parent_id"),
            row.getString("trace_id")),
        Status.fromKey(row.getString("status")).orElseThrow(),
        Sql.optionalInt(row, "http_status"),
        row.getString("error_type"),
        Sql.optionalLong(row, "arrival_us"),
        row.getLong("finish_us"),
        row.getLong("price_time_us"),
        new Flags(
            row.getBoolean("incomplete"),
            row.getBoolean("clock_skew"),
            row.getBoolean("estimated")),
        BillingColumns.readTokens(row),
        Sql.optionalLong(row, "timed_tokens"),
        Sql.optionalInt(row, "chunks"),
        Sql.optionalInt(row, "answer_index"),
        new Latency(
            Sql.optionalLong(row, "ttft_us"),
            Sql.optionalLong(row, "e2e_us"),
            Sql.optionalDouble(row, "tpot_us"),
            Sql.optionalLong(row, "ttst_us"),
            Sql.optionalLong(row, "max_gap_us"),
            Sql.optionalLong(row, "ttfa_us")),
        JsonColumn.NUMBERS.read(row, "stages_us"),
        TimelineColumn.read(row.getBytes(row.findColumn("timeline"))),
        new Judgement(
            row.getString("slo"),
            Verdict.valueOf(row.getString("verdict").toUpperCase(Locale.ROOT)),
            JsonColumn.NAMES.read(row, "missed")),
        BillingColumns.readCharge(row));
  }
}
