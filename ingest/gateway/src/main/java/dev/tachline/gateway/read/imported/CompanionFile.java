package dev.tachline.gateway.read.imported;

import com.fasterxml.jackson.core.JsonParser;
import dev.tachline.gateway.read.EventSink;
import dev.tachline.gateway.read.Importer;
import dev.tachline.gateway.read.ReadOptions;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A file that a tool writes beside its per-request one. It gets a note and not a rejection, since a
 * pattern that names both has lost nothing.
 */
public final class CompanionFile implements Importer {
  private final String name;
  private final String rightFile;
  private final Predicate<Set<String>> test;
  private boolean noted;

  public CompanionFile(String name, String rightFile, Predicate<Set<String>> test) {
    this.name = name;
    this.rightFile = rightFile;
    this.test = test;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean recognises(Set<String> keys, boolean whole) {
    return test.test(keys);
  }

  @Override
  public void read(JsonParser parser, long line, ReadOptions options, EventSink sink)
      throws IOException {
    parser.skipChildren();
    if (!noted) {
      sink.note("This " + name + " was skipped. The requests are read from " + rightFile + ".");
    }
    noted = true;
  }
}
