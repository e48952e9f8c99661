package dev.tachline.bench.throughput;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/**
 * The textbook's state of one request. It takes events in the order in which they were sent and
 * drops repeats, which is less than Tachline must do.
 */
final class TextbookRequest {
  static final Schema SCHEMA =
      SchemaBuilder.record("Request")
          .fields()
          .requiredString("series")
          .requiredLong("arrival")
          .requiredLong("first_chunk")
          .requiredLong("last_chunk")
          .requiredLong("finish")
          .requiredLong("input_tokens")
          .requiredLong("output_tokens")
          .name("gaps")
          .type()
          .array()
          .items()
          .longType()
          .noDefault()
          .endRecord();

  private TextbookRequest() {}

  static GenericRecord empty() {
    GenericRecord request = new GenericData.Record(SCHEMA);
    request.put("series", "");
    for (String field :
        List.of(
            "arrival", "first_chunk", "last_chunk", "finish", "input_tokens", "output_tokens")) {
      request.put(field, 0L);
    }
    request.put("gaps", new ArrayList<Long>());
    return request;
  }

  static GenericRecord add(GenericRecord request, GenericRecord event) {
    switch (event.get("type").toString()) {
      case "start" -> {
        request.put("series", event.get("model") + "/" + event.get("tenant"));
        request.put("arrival", event.get("time"));
      }
      case "tokens" -> addChunks(request, event);
      case "end" -> {
        request.put("finish", event.get("time"));
        request.put("input_tokens", event.get("input_tokens"));
        request.put("output_tokens", event.get("output_tokens"));
      }
      default -> {}
    }
    return request;
  }

  static boolean isFinished(GenericRecord request) {
    return number(request, "finish") != 0;
  }

  static long number(GenericRecord record, String field) {
    return (Long) record.get(field);
  }

  @SuppressWarnings("unchecked") // The schema says so.
  static List<Long> longs(Object array) {
    return array == null ? List.of() : (List<Long>) array;
  }

  private static void addChunks(GenericRecord request, GenericRecord event) {
    List<Long> gaps = longs(request.get("gaps"));
    boolean first = number(request, "first_chunk") == 0;
    if ((Integer) event.get("index") != (first ? 0 : gaps.size() + 1)) {
      return;
    }
    long time = number(event, "time");
    if (first) {
      request.put("first_chunk", time);
    } else {
      gaps.add(time - number(request, "last_chunk"));
    }
    for (long gap : longs(event.get("gaps_us"))) {
      gaps.add(gap);
      time += gap;
    }
    request.put("last_chunk", time);
  }
}
