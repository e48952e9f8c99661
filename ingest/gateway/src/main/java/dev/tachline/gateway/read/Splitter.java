package dev.tachline.gateway.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.schemas.json.EventJson;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts an input into top-level pieces, and hands each to the sink as an event, an import or one
 * rejection. Each piece is parsed apart, so a fault in one cannot spread.
 */
final class Splitter {
  private static final byte[] NO_BYTES = {};

  private final DecodedInput input;
  private final List<Importer> importers;
  private final ReadOptions options;
  private final EventSink sink;
  private final Window window;
  private final ValueScanner scanner;
  private final Separators separators;
  private boolean lastWasBroken;
  private boolean damageReported;
  private boolean sawOwnEvent;

  Splitter(DecodedInput input, List<Importer> importers, ReadOptions options, EventSink sink) {
    this.input = input;
    this.importers = importers;
    this.options = options;
    this.sink = sink;
    this.window = new Window(input);
    this.scanner = new ValueScanner(window);
    this.separators = new Separators(window);
  }

  /** Reads all of the input, and says whether there was anything in it. */
  boolean read() throws IOException {
    boolean found = false;
    long closedArrays = 0;
    while (separators.skipToPiece()) {
      if (separators.closedArrays() > closedArrays) {
        closedArrays = separators.closedArrays();
        endRuns();
      }
      found = true;
      window.release(piece(window.floor(), window.line()));
    }
    endRuns();
    String damage = input.damage();
    if (damage != null) {
      sink.note(damage);
      if (!damageReported) {
        sink.rejected(new Rejection(window.line(), Fault.MALFORMED, damage, NO_BYTES, 0));
      }
    } else if (separators.inArray() && !lastWasBroken) {
      String reason = "The array that opens here is never closed. The input may be cut off.";
      sink.rejected(
          new Rejection(separators.arrayLine(), Fault.MALFORMED, reason, new byte[] {'['}, 1));
    }
    if (sawOwnEvent && options.hasOverrides()) {
      sink.note("--model, --tenant and --at apply to imported runs, not to Tachline's own events.");
    }
    return found || damage != null || separators.inArray();
  }

  private void endRuns() throws IOException {
    for (Importer importer : importers) {
      importer.endRun(options, sink);
    }
  }

  /** Returns the offset just past the piece. */
  private long piece(long start, long line) throws IOException {
    boolean isObject = window.at(start) == '{';
    long end = isObject || separators.inArray() ? scanner.endOf(start) : ValueScanner.BROKEN;
    lastWasBroken = end == ValueScanner.BROKEN || !(isObject || separators.endsElement(end));
    InvalidEventException fault = null;
    if (!lastWasBroken) {
      fault = offer(start, end, line);
      if (fault == null) {
        return end;
      }
    }
    if (isObject && !importers.isEmpty()) {
      Importer importer = Imports.recognise(importers, window, start, scanner.reached());
      if (importer != null) {
        return importPiece(importer, start, line);
      }
    }
    if (fault == null) {
      return brokenPiece(start, line);
    }
    reject(line, fault, window.opening(end), end - start);
    return end;
  }

  /** Gives the sink the event in a piece, or returns why there is none. */
  private @Nullable InvalidEventException offer(long start, long end, long line)
      throws IOException {
    Event event;
    try {
      event = EventJson.parse(window.array(), window.index(start), (int) (end - start));
      if (event instanceof Event.Heartbeat) {
        return null;
      }
      event.requireNotAheadOf(options.clockMicros().getAsLong());
    } catch (InvalidEventException fault) {
      return fault;
    }
    sawOwnEvent = true;
    input.guard.accepted();
    sink.event(event, line, () -> window.copy(start, end));
    return null;
  }

  private long brokenPiece(long start, long line) throws IOException {
    long end = new BrokenPiece(window, start, separators.inArray()).end(start);
    long size = end - start;
    if (size > EventJson.MAX_EVENT_BYTES) {
      reject(line, EventJson.tooLarge(size), window.opening(end), size);
      return end;
    }
    InvalidEventException fault = offer(start, end, line);
    if (fault != null) {
      reject(line, withDamage(fault, end), window.opening(end), size);
    }
    return end;
  }

  /** A refused import keeps none of its bytes, because they can hold prompts and answers. */
  private long importPiece(Importer importer, long start, long line) throws IOException {
    var layout = new BrokenPiece(window, start, separators.inArray());
    try (JsonParser parser = Imports.parserAt(window, start)) {
      InvalidEventException refusal;
      try {
        parser.nextToken();
        importer.read(parser, line, options, sink);
        input.guard.accepted();
        lastWasBroken = false;
        return start + parser.currentLocation().getByteOffset();
      } catch (InvalidEventException fault) {
        refusal = fault;
      } catch (JsonProcessingException fault) {
        String reason = "The " + importer.name() + " " + describe(fault, line) + ".";
        refusal = new InvalidEventException(Fault.MALFORMED, reason + " None of it was counted.");
      }
      lastWasBroken = !parser.getParsingContext().inRoot();
      long end =
          lastWasBroken
              ? layout.end(window.floor())
              : start + parser.currentLocation().getByteOffset();
      reject(line, withDamage(refusal, end), NO_BYTES, end - start);
      return end;
    }
  }

  /** The parser's own message could quote an answer. */
  private static String describe(JsonProcessingException fault, long line) {
    if (String.valueOf(fault.getOriginalMessage()).contains("end-of-input")) {
      return "is cut off";
    }
    var where = fault.getLocation();
    return where == null
        ? "is nested too deeply, or has a value too long to read"
        : "is not valid JSON at line %s, column %s"
            .formatted(line + where.getLineNr() - 1, where.getColumnNr());
  }

  /** Damaged gzip data and the piece that it cut short are one fault, not two. */
  private InvalidEventException withDamage(InvalidEventException fault, long end)
      throws IOException {
    if (!lastWasBroken
        || input.damage() == null
        || window.at(window.skipSpace(end)) != Window.END) {
      return fault;
    }
    damageReported = true;
    return new InvalidEventException(fault.fault(), fault.reason() + " " + input.damage());
  }

  private void reject(long line, InvalidEventException fault, byte[] bytes, long size)
      throws IOException {
    sink.rejected(new Rejection(line, fault.fault(), fault.reason(), bytes, size));
    input.guard.rejected();
  }
}
