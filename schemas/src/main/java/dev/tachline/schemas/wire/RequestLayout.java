package dev.tachline.schemas.wire;

import dev.tachline.core.event.Status;
import dev.tachline.core.request.Charge;
import dev.tachline.core.request.ChunkRun;
import dev.tachline.core.request.Flags;
import dev.tachline.core.request.Identity;
import dev.tachline.core.request.Judgement;
import dev.tachline.core.request.Judgement.Verdict;
import dev.tachline.core.request.Latency;
import dev.tachline.core.request.RequestRecord;
import dev.tachline.core.request.TokenCounts;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Writes and reads {@code request.avsc}. */
final class RequestLayout {
  private static final List<Verdict> VERDICTS =
      List.of(Verdict.GOOD, Verdict.BAD, Verdict.UNMEASURED, Verdict.EXCLUDED);

  private RequestLayout() {}

  static void write(AvroOutput out, RequestRecord request) throws IOException {
    out.text(request.requestId());
    out.number(request.revision());
    writeIdentity(out, request.identity());
    out.symbol(BillingFields.STATUSES, request.status());
    out.optionalNumber(request.httpStatus());
    out.optionalText(request.errorType());
    out.optionalNumber(request.arrivalMicros());
    out.number(request.finishMicros());
    out.number(request.priceTimeMicros());
    out.flag(request.flags().incomplete());
    out.flag(request.flags().clockSkew());
    out.flag(request.flags().estimated());
    BillingFields.writeTokens(out, request.tokens());
    out.optionalNumber(request.timedTokens());
    out.optionalNumber(request.chunks());
    out.optionalNumber(request.answerIndex());
    writeLatency(out, request.latency());
    out.map(request.stagesMicros(), AvroOutput::number);
    out.text(request.judgement().slo());
    out.symbol(VERDICTS, request.judgement().verdict());
    out.list(request.judgement().missed(), AvroOutput::text);
    BillingFields.writeCharge(out, request.charge(), request.tokens());
    TimelineLayout.write(out, request.timeline());
  }

  static RequestRecord read(AvroInput in) throws IOException {
    String requestId = in.text();
    int revision = in.integer();
    Identity identity = readIdentity(in);
    Status status = in.knownSymbol("status", BillingFields.STATUSES);
    Integer httpStatus = in.optionalInteger();
    String errorType = in.optionalText();
    Long arrivalMicros = in.optionalNumber();
    long finishMicros = in.number();
    long priceTimeMicros = in.number();
    Flags flags = new Flags(in.flag(), in.flag(), in.flag());
    TokenCounts tokens = BillingFields.readTokens(in);
    Long timedTokens = in.optionalNumber();
    Integer chunks = in.optionalInteger();
    Integer answerIndex = in.optionalInteger();
    Latency latency = readLatency(in);
    Map<String, Long> stagesMicros = in.map(AvroInput::number);
    Judgement judgement =
        new Judgement(in.text(), in.knownSymbol("verdict", VERDICTS), in.list(AvroInput::text));
    Charge charge = BillingFields.readCharge(in);
    List<ChunkRun> timeline = TimelineLayout.read(in);
    return new RequestRecord(
        requestId,
        revision,
        identity,
        status,
        httpStatus,
        errorType,
        arrivalMicros,
        finishMicros,
        priceTimeMicros,
        flags,
        tokens,
        timedTokens,
        chunks,
        answerIndex,
        latency,
        stagesMicros,
        timeline,
        judgement,
        charge);
  }

  private static void writeIdentity(AvroOutput out, Identity identity) throws IOException {
    out.text(identity.model());
    out.text(identity.tenant());
    out.optionalText(identity.node());
    out.optionalText(identity.useCase());
    out.map(identity.labels(), AvroOutput::text);
    out.optionalText(identity.parentId());
    out.optionalText(identity.traceId());
  }

  private static Identity readIdentity(AvroInput in) throws IOException {
    return new Identity(
        in.text(),
        in.text(),
        in.optionalText(),
        in.optionalText(),
        in.map(AvroInput::text),
        in.optionalText(),
        in.optionalText());
  }

  private static void writeLatency(AvroOutput out, Latency latency) throws IOException {
    out.optionalNumber(latency.ttftMicros());
    out.optionalNumber(latency.e2eMicros());
    out.optional(latency.tpotMicros(), AvroOutput::real);
    out.optionalNumber(latency.ttstMicros());
    out.optionalNumber(latency.maxGapMicros());
    out.optionalNumber(latency.ttfaMicros());
  }

  private static Latency readLatency(AvroInput in) throws IOException {
    return new Latency(
        in.optionalNumber(),
        in.optionalNumber(),
        in.present() ? in.real() : null,
        in.optionalNumber(),
        in.optionalNumber(),
        in.optionalNumber());
  }
}
