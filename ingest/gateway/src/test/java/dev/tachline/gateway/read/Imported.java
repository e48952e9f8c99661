package dev.tachline.gateway.read;

import static dev.tachline.gateway.read.Collected.NOW_MICROS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.core.assembly.BatchAssembler;
import dev.tachline.core.policy.Policy;
import dev.tachline.core.request.RequestRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Another tool's file, read and assembled. Nothing that it marks "secret" may come out. */
public record Imported(Collected found, List<RequestRecord> requests) {
  public static final Instant AT = Instant.parse("2026-05-01T00:00:00Z");

  public static Imported of(String text) throws IOException {
    return read(text, ReadOptions.withClock(() -> NOW_MICROS));
  }

  /** With the model "given", the tenant "acme" and the end {@link #AT}. */
  public static Imported withOptions(String text) throws IOException {
    return read(text, new ReadOptions(() -> NOW_MICROS, "given", "acme", AT));
  }

  public List<String> reasons() {
    return found.rejections.stream().map(each -> each.line() + ": " + each.reason()).toList();
  }

  public String events() {
    return String.join("\n", found.texts);
  }

  public String notes() {
    return String.join("\n", found.notes);
  }

  private static Imported read(String text, ReadOptions options) throws IOException {
    var imported = new Imported(new Collected(), new ArrayList<>());
    InputFiles.read(new ByteArrayInputStream(text.getBytes(UTF_8)), options, imported.found);
    var assembler = new BatchAssembler(Policy.DEFAULT, imported.requests::add);
    imported.found.events.forEach(assembler::accept);
    assertThat(
            imported.events()
                + imported.notes()
                + imported.reasons()
                + imported.found.rejectedPieces())
        .doesNotContain("secret");
    return imported;
  }
}
