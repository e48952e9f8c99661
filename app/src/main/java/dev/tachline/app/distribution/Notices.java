package dev.tachline.app.distribution;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The third-party notices: each licence with its libraries, then what the libraries say. */
final class Notices {
  private static final String RULE = "=".repeat(80);
  private static final String INTRODUCTION =
      """
      Tachline comes with these libraries, unchanged, in lib/. They are named as in Maven Central,
      where their sources are, or their POMs say where. Each is listed under its licence. Their own
      copyright lines, notices and licence files follow, each once, under the libraries it is from.
      """;

  private record Section(Set<String> headings, String text) {}

  private Notices() {}

  static String of(List<Library> libraries, Licences licences) throws IOException {
    Map<String, Section> byLicence = new TreeMap<>();
    Map<String, Section> byWords = new LinkedHashMap<>();
    List<Library> sorted = new ArrayList<>(libraries);
    sorted.sort(Comparator.comparing(Library::coordinates));
    for (Library library : sorted) {
      String licence = licences.choose(library);
      Set<String> title = new LinkedHashSet<>(List.of("Under " + licence + ":"));
      byLicence.putIfAbsent(licence, new Section(title, licences.text(licence)));
      byLicence.get(licence).headings().add(library.coordinates());
      for (String text :
          Stream.concat(licences.credit(library).stream(), library.texts().stream()).toList()) {
        byWords
            .computeIfAbsent(
                text.replaceAll("\\s", ""), words -> new Section(new LinkedHashSet<>(), text))
            .headings()
            .add(library.coordinates());
      }
    }
    StringBuilder notices = new StringBuilder(INTRODUCTION);
    byLicence.values().forEach(section -> append(notices, section));
    byWords.values().forEach(section -> append(notices, section));
    return notices.toString();
  }

  private static void append(StringBuilder notices, Section section) {
    String text = section.text().replace("\r\n", "\n").stripTrailing();
    notices.append(
        String.join("\n", "", RULE, String.join("\n", section.headings()), RULE, text, ""));
  }
}
