package dev.tachline.app.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  @TempDir Path folder;

  @Test
  void datesPermissionsAndLitterInTheCheckoutChangeNoByte() throws Exception {
    Path first = archive("first", "rw-rw-r--", 0664, ".DS_Store");
    Path second = archive("second", "rwx------", 0600, "guide.md~");

    assertThat(first).hasSameBinaryContentAs(second);
    assertThat(Program.run(folder, "tar", "-tzf", first.toString()).lines())
        .containsExactly("t-1/", "t-1/docs/", "t-1/docs/guide.md", "t-1/own.jar");
  }

  private Path archive(String name, String permissions, int modeInJar, String litter)
      throws IOException {
    Path docs = Files.createDirectories(folder.resolve(name).resolve("docs"));
    Path guide = Files.writeString(docs.resolve("guide.md"), "Words.");
    Files.setPosixFilePermissions(guide, PosixFilePermissions.fromString(permissions));
    Files.setLastModifiedTime(guide, FileTime.from(Instant.ofEpochSecond(modeInJar)));
    Files.writeString(docs.resolve(litter), name);
    Path jar = docs.resolveSibling("own.jar");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(jar)) {
      ZipArchiveEntry entry = new ZipArchiveEntry("A.class");
      entry.setUnixMode(modeInJar);
      zip.putArchiveEntry(entry);
      zip.closeArchiveEntry();
    }
    Archive archive = new Archive("t-1", Instant.parse("2026-01-01T00:00:00Z"));
    archive.addOwnJar("own.jar", jar);
    archive.addTree("docs", docs);
    Path file = folder.resolve(name + ".tar.gz");
    archive.write(file);
    return file;
  }
}
