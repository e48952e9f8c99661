package dev.tachline.app.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Someone else's jar.
 *
 * @param licences the names of those that its POM offers
 * @param texts its licence and notice files, with those of whatever it bundles
 */
record Library(
    String group, String artifact, String version, List<String> licences, List<String> texts) {
  private static final Pattern LEGAL =
      Pattern.compile("(?i)(.*[/._-])?(licen[cs]es?|notices?|copying)([/._-].*)?(?<!/)");

  /** Reads a jar in Maven's local repository. */
  static Library read(Path jar) throws IOException {
    Pom pom = new Pom(jar.resolveSibling(".").normalize());
    List<String> texts = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!entry.getName().endsWith(".class") && LEGAL.matcher(entry.getName()).matches()) {
          texts.add(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
        }
      }
    }
    return new Library(pom.group(), pom.artifact(), pom.version(), pom.licences(), texts);
  }

  String coordinates() {
    return group + ":" + artifact + ":" + version;
  }
}
