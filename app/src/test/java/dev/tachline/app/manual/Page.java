package dev.tachline.app.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One Markdown file of the manual. */
record Page(Path file, String text) {
  static final Path ROOT =
      Path.of(System.getProperty("tachline.root")).toAbsolutePath().normalize();

  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```\\w*\\n(.*?)^ *```");
  private static final Pattern SPAN = Pattern.compile("`([^`]+)`");
  private static final Pattern LINK = Pattern.compile("]\\(([^)]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  static Page read(Path file) throws IOException {
    return new Page(file, Files.readString(file));
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    for (Path folder : List.of(ROOT, ROOT.resolve("docs"))) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.filter(each -> each.toString().endsWith(".md")).sorted().toList()) {
          pages.add(read(file));
        }
      }
    }
    return pages;
  }

  String name() {
    return ROOT.relativize(file).toString();
  }

  /** The lines of fenced blocks, with those that a backslash continues joined. */
  List<String> blockLines() {
    return found(FENCED, text).flatMap(block -> block.replace("\\\n", " ").lines()).toList();
  }

  /** The code between backticks in running text and tables. */
  List<String> spans() {
    return found(SPAN, prose()).map(span -> span.replace('\n', ' ')).toList();
  }

  List<String> localLinks() {
    return found(LINK, prose()).filter(link -> !link.matches("https?://.*")).toList();
  }

  /** The names that GitHub gives to the headings. */
  List<String> anchors() {
    return found(HEADING, prose())
        .map(words -> words.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private String prose() {
    return FENCED.matcher(text).replaceAll("");
  }

  private static Stream<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }
}
