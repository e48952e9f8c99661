package dev.tachline.app.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.util.Locale;
import java.util.Set;

/** Answers an exporter in the encoding that it used, with the messages that OTLP/HTTP lays down. */
public final class OtlpReplies {
  static final String PATH = "/v1/traces";

  private static final String JSON = "application/json";
  private static final Set<String> PROTOBUF =
      Set.of("application/x-protobuf", "application/protobuf");

  /** The field of {@code google.rpc.Status} that OTLP uses. */
  private static final int STATUS_MESSAGE_FIELD = 2;

  private OtlpReplies() {}

  /** Whether an error in this exchange must go through {@link #error}. */
  public static boolean answers(RoutingContext exchange) {
    String path = exchange.request().path();
    return PATH.equals(path) || (PATH + "/").equals(path);
  }

  public static void error(RoutingContext exchange, int status, String message) {
    send(exchange, Reply.error(status, message));
  }

  static boolean isJson(RoutingContext exchange) {
    return mediaType(exchange).equals(JSON);
  }

  static boolean isProtobuf(RoutingContext exchange) {
    return PROTOBUF.contains(mediaType(exchange));
  }

  static void send(RoutingContext exchange, Reply reply) {
    String message = reply.body().path("error").asText();
    long rejected = reply.body().path("rejected").asLong();
    boolean taken = reply.status() == 200;
    if (isProtobuf(exchange)) {
      byte[] body = taken ? protobufResponse(rejected, message) : protobufStatus(message);
      reply.sendTo(exchange.response(), mediaType(exchange), Buffer.buffer(body));
      return;
    }
    ObjectNode body = Reply.object();
    if (!taken) {
      body.put("message", message);
    } else if (rejected > 0) {
      // Protobuf's JSON spells a 64-bit integer as a string.
      body.putObject("partialSuccess")
          .put("rejectedSpans", Long.toString(rejected))
          .put("errorMessage", message);
    }
    reply.sendTo(exchange.response(), JSON, Buffer.buffer(body.toString()));
  }

  private static byte[] protobufResponse(long rejected, String message) {
    var response = ExportTraceServiceResponse.newBuilder();
    if (rejected > 0) {
      response.getPartialSuccessBuilder().setRejectedSpans(rejected).setErrorMessage(message);
    }
    return response.build().toByteArray();
  }

  private static byte[] protobufStatus(String message) {
    var text =
        UnknownFieldSet.Field.newBuilder().addLengthDelimited(ByteString.copyFromUtf8(message));
    return UnknownFieldSet.newBuilder()
        .addField(STATUS_MESSAGE_FIELD, text.build())
        .build()
        .toByteArray();
  }

  private static String mediaType(RoutingContext exchange) {
    String header = requireNonNullElse(exchange.request().getHeader("Content-Type"), "");
    return header.split(";", -1)[0].strip().toLowerCase(Locale.ROOT);
  }
}
