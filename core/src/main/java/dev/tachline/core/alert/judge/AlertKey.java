package dev.tachline.core.alert.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tachline.core.alert.Alert;
import dev.tachline.core.alert.Subject;
import dev.tachline.core.state.StateReader;
import dev.tachline.core.state.StateWriter;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What makes an alert the same alert. */
record AlertKey(Alert.Kind kind, Alert.Severity severity, Subject subject) {
  /** The same on every engine and in every release, so its recipe must never change. */
  String id() {
    String parts =
        Stream.of(severity.key(), subject.rule(), subject.model(), subject.node(), subject.tenant())
            .map(part -> part == null ? "-" : part.length() + ":" + part)
            .collect(Collectors.joining());
    return kind.key()
        + "-"
        + HexFormat.of().toHexDigits(Hashing.xxh3_64().hashBytesToLong(parts.getBytes(UTF_8)));
  }

  void write(StateWriter out) {
    out.text(kind.name());
    out.text(severity.name());
    subject.write(out);
  }

  static AlertKey read(StateReader in) {
    return new AlertKey(
        Alert.Kind.valueOf(in.text()), Alert.Severity.valueOf(in.text()), Subject.read(in));
  }
}
