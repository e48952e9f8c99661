package dev.tachline.app.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tachline.app.route.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StaticFilesTest {
  private static final Pattern REFERENCE =
      Pattern.compile("(?:href=\"ui/|src=\"ui/| from \"(?=\\.))([^\"]+)\"");

  @Test
  void everyFileThatThePageLoadsIsInTheJar() throws IOException {
    Set<String> loaded = new HashSet<>();

    load("index.html", loaded);

    assertThat(loaded).contains("vendor/uplot.js", "vendor/uplot.css", "request/gaps.js");
  }

  private static void load(String name, Set<String> loaded) throws IOException {
    if (loaded.add(name)) {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      StaticFiles.read(name).body().writeTo(body);
      for (Matcher found = REFERENCE.matcher(body.toString(UTF_8)); found.find(); ) {
        load(URI.create(name).resolve(found.group(1)).toString(), loaded);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Dashboard.class", "../demo/fleet.yaml", "../dashboard/main.js", "base", "no.js"})
  void nothingElseIsServed(String name) {
    assertThatExceptionOfType(Refusal.class)
        .isThrownBy(() -> StaticFiles.read(name))
        .matches(refusal -> refusal.status() == 404);
  }
}
