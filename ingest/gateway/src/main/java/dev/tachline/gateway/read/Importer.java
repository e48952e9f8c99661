package dev.tachline.gateway.read;

import com.fasterxml.jackson.core.JsonParser;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;

/**
 * Another tool's format. Importers are offered each top-level object that is not a Tachline event,
 * so one file may hold many results, and their size has no limit. Each input gets importers of its
 * own.
 */
public interface Importer extends Closeable {
  /** What one object is called in messages, such as "vLLM result". */
  String name();

  /**
   * Says whether an object is in this format.
   *
   * @param keys its top-level keys, as far as they could be read
   * @param whole false if the object is broken or large, and so may have more keys
   */
  boolean recognises(Set<String> keys, boolean whole);

  /**
   * Reads from the opening brace, which the parser is on, to the closing one. Gives the sink
   * nothing before that, so that a broken object is not half counted.
   *
   * @throws dev.tachline.core.event.InvalidEventException to refuse the object as a whole
   */
  void read(JsonParser parser, long line, ReadOptions options, EventSink sink) throws IOException;

  /**
   * For formats with one object to a request: the array or the input that held them has ended, and
   * any further object is of another run.
   */
  default void endRun(ReadOptions options, EventSink sink) throws IOException {}

  /** Drops whatever is held. */
  @Override
  default void close() throws IOException {}
}
