package dev.tachline.app.analyze;

import dev.tachline.app.logging.Printable;
import dev.tachline.core.event.Event;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Rejection;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Counts what passes on its way to a sink, and tells the user of rejections and notes. */
final class Findings {
  private static final int SHOWN_REJECTIONS = 100;

  /** After the cap, a rare fault should still not drown in a common one. */
  private static final int SHOWN_KINDS = 50;

  private static final int MAX_NOTES = 200;

  private final Screen screen;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> kinds = new HashSet<>();
  private long events;
  private long rejected;
  private long hiddenRejections;
  private long hiddenNotes;

  Findings(Screen screen) {
    this.screen = screen;
  }

  EventSink watch(String name, EventSink sink) {
    return new EventSink() {
      @Override
      public void event(Event event, long line, Supplier<byte[]> bytes) throws IOException {
        events++;
        sink.event(event, line, bytes);
      }

      @Override
      public void rejected(Rejection rejection) throws IOException {
        report(name, rejection);
        sink.rejected(rejection);
      }

      @Override
      public void note(String text) {
        if (notes.size() < MAX_NOTES) {
          notes.add(name + ": " + text);
        } else {
          hiddenNotes++;
        }
        sink.note(text);
      }
    };
  }

  long events() {
    return events;
  }

  long rejected() {
    return rejected;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  void summarise(PrintWriter err) {
    if (hiddenRejections > 0) {
      err.println(
          Figures.count(hiddenRejections)
              + " more rejections are not shown, of "
              + Figures.count(rejected)
              + " in all.");
    }
    notes.forEach(note -> err.println("Note: " + Printable.line(note)));
    if (hiddenNotes > 0) {
      err.println(Figures.count(hiddenNotes) + " more notes are not shown.");
    }
    if (events == 0) {
      err.println(
          "No valid event was found. The input must be Tachline events, OTLP JSON with LLM spans, or the per-request results of"
              + " vllm bench serve --save-detailed, SGLang, AIPerf, GuideLLM or llmperf.");
    }
  }

  private void report(String name, Rejection rejection) {
    rejected++;
    String reason = rejection.reason();
    boolean newKind = kinds.size() < SHOWN_KINDS && kinds.add(kindOf(reason));
    if (rejected <= SHOWN_REJECTIONS || newKind) {
      screen.println(name + ":" + rejection.line() + ": " + reason);
    } else {
      hiddenRejections++;
    }
  }

  /** A reason's first word: the field at fault, or the start of a stock sentence. */
  private static String kindOf(String reason) {
    int end = 0;
    while (end < reason.length() && " [.".indexOf(reason.charAt(end)) < 0) {
      end++;
    }
    return reason.substring(0, end);
  }
}
