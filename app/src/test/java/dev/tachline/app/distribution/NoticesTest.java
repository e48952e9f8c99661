package dev.tachline.app.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoticesTest {
  @TempDir Path repository;

  @Test
  void aLicenceComesFromTheParentAndEachTextStandsOnce() throws IOException {
    pom("org.acme.all", "parent", offering("GPL-2.0", "The Apache Software License, version 2.0"));
    String child =
        "<parent><groupId>org.acme.all</groupId><artifactId>parent</artifactId>"
            + "<version>1</version></parent>";

    String notices =
        notices(
            library(
                "b", child, Map.of("META-INF/NOTICE.txt", "By  Acme\r\n", "License.class", "@@")),
            library("a", child, Map.of("NOTICE", "By Acme", "web/chart/LICENSE", "By Charts")));

    assertThat(notices)
        .contains("Under Apache-2.0:\norg.acme:a:1\norg.acme:b:1\n", "By Charts")
        .containsPattern("=\norg.acme:a:1\norg.acme:b:1\n=+\nBy Acme\n")
        .containsOnlyOnce("Acme")
        .doesNotContain("GPL", "@@");
  }

  @Test
  void anUnknownLicenceOrNoneStopsTheBuild() throws IOException {
    Library unknown = library("a", offering("Business Source License"), Map.of());
    Library none = library("b", "", Map.of());

    assertThatThrownBy(() -> notices(unknown))
        .hasMessageContainingAll("org.acme:a:1", "Business Source License", "licences.yaml");
    assertThatThrownBy(() -> notices(none)).hasMessageContaining("no accepted licence");
  }

  @Test
  void soDoesAMissingCopyrightLineWhereTheLicenceAsksForOne() throws IOException {
    Library bare = library("a", offering("MIT"), Map.of());
    Library credited = library("b", offering("MIT"), Map.of("LICENSE", "Copyright Acme"));

    assertThatThrownBy(() -> notices(bare)).hasMessageContaining("no copyright notice");
    assertThat(notices(credited)).contains("Copyright Acme", "Permission is hereby granted");
  }

  private static String notices(Library... libraries) throws IOException {
    Path table = Path.of(System.getProperty("tachline.root"), "app/src/dist");
    return Notices.of(List.of(libraries), Licences.read(table));
  }

  private static String offering(String... names) {
    return Arrays.stream(names)
            .map(name -> "<license><name>" + name + "</name></license>")
            .reduce("<licenses>", String::concat)
        + "</licenses>";
  }

  private Path pom(String group, String artifact, String body) throws IOException {
    Path folder = repository.resolve(group.replace('.', '/') + "/" + artifact + "/1");
    return Files.writeString(
        Files.createDirectories(folder).resolve(artifact + "-1.pom"),
        "<project><groupId>" + group + "</groupId>" + body + "</project>");
  }

  private Library library(String artifact, String pom, Map<String, String> files)
      throws IOException {
    Path jar = pom("org.acme", artifact, pom).resolveSibling(artifact + "-1.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return Library.read(jar);
  }
}
