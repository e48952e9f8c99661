package dev.tachline.app.distribution;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code licences.yaml} accepts and credits. */
final class Licences {
  private record Table(Map<String, List<String>> accepted, Map<String, String> credits) {}

  private final Path file;
  private final Table table;

  private Licences(Path file, Table table) {
    this.file = file;
    this.table = table;
  }

  static Licences read(Path folder) throws IOException {
    Path file = folder.resolve("licences.yaml");
    return new Licences(file, new YAMLMapper().readValue(file.toFile(), Table.class));
  }

  /** The licence that a library is passed on under, or a failure if it cannot be passed on. */
  String choose(Library library) {
    String licence =
        table.accepted().entrySet().stream()
            .filter(known -> offers(library, known.getKey(), known.getValue()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElseThrow(
                () ->
                    refusal(library, "no accepted licence, but " + library.licences(), "licence"));
    // The others ask that the holder's own copyright line go with every copy.
    if (!licence.equals("Apache-2.0") && library.texts().isEmpty() && credit(library).isEmpty()) {
      throw refusal(
          library, "no copyright notice in its jar, which " + licence + " needs", "notice");
    }
    return licence;
  }

  Optional<String> credit(Library library) {
    return Optional.ofNullable(table.credits().get(library.group()));
  }

  String text(String licence) throws IOException {
    return Files.readString(file.resolveSibling("licences").resolve(licence + ".txt"));
  }

  private static boolean offers(Library library, String licence, List<String> otherNames) {
    return Stream.concat(Stream.of(licence), otherNames.stream())
        .anyMatch(name -> library.licences().stream().anyMatch(name::equalsIgnoreCase));
  }

  private IllegalArgumentException refusal(Library library, String found, String missing) {
    return new IllegalArgumentException(
        "%s has %s. Do without the library, or read its %s and add that to %s."
            .formatted(library.coordinates(), found, missing, file));
  }
}
