package dev.tachline.app.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** A tar.gz of one folder, whose bytes depend on its files' names and contents alone. */
final class Archive {
  private static final int READABLE = 0644;
  private static final int RUNNABLE = 0755;
  private static final Pattern LITTER = Pattern.compile("\\..*|.*~|__pycache__|target");

  private interface Content {
    byte[] read() throws IOException;
  }

  private record Member(int mode, Content content) {}

  private final String folder;
  private final Instant time;
  private final SortedMap<String, Member> members = new TreeMap<>();

  Archive(String folder, Instant time) {
    this.folder = folder;
    this.time = time;
  }

  void add(String name, Path file) {
    put(name, READABLE, () -> Files.readAllBytes(file));
  }

  void addProgram(String name, Path file) {
    put(name, RUNNABLE, () -> Files.readAllBytes(file));
  }

  void addText(String name, String text) {
    put(name, READABLE, () -> text.getBytes(UTF_8));
  }

  /** Maven records each file's permissions in a jar, and those follow the builder's umask. */
  void addOwnJar(String name, Path jar) {
    put(name, READABLE, () -> withoutPermissions(jar));
  }

  /** A file, or a folder less what editors and tools leave in it. */
  void addTree(String name, Path source) throws IOException {
    if (!Files.isDirectory(source)) {
      add(name, source);
      return;
    }
    try (Stream<Path> children = Files.list(source)) {
      for (Path child : children.toList()) {
        if (!LITTER.matcher(child.getFileName().toString()).matches()) {
          addTree(name + "/" + child.getFileName(), child);
        }
      }
    }
  }

  void write(Path file) throws IOException {
    // Jars are compressed already. Maven's assembly plugin would spend seconds on them again.
    GzipParameters stored = new GzipParameters();
    stored.setCompressionLevel(Deflater.NO_COMPRESSION);
    stored.setBufferSize(1 << 16);
    Path part = file.resolveSibling(file.getFileName() + ".part");
    try (OutputStream gzip = new GzipCompressorOutputStream(Files.newOutputStream(part), stored);
        var tar = new TarArchiveOutputStream(new BufferedOutputStream(gzip, 1 << 16), "UTF-8")) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Map.Entry<String, Member> member : members.entrySet()) {
        byte[] bytes = member.getValue().content().read();
        TarArchiveEntry entry = new TarArchiveEntry(member.getKey());
        entry.setMode(member.getValue().mode());
        entry.setModTime(FileTime.from(time));
        entry.setSize(bytes.length);
        tar.putArchiveEntry(entry);
        tar.write(bytes);
        tar.closeArchiveEntry();
      }
    }
    Files.move(part, file, ATOMIC_MOVE);
  }

  private void put(String name, int mode, Content content) {
    String path = folder + "/" + name;
    if (members.put(path, new Member(mode, content)) != null) {
      throw new IllegalArgumentException("Two files are named " + path + ". Leave one out.");
    }
    for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      members.put(path.substring(0, end + 1), new Member(RUNNABLE, () -> new byte[0]));
    }
  }

  private byte[] withoutPermissions(Path jar) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipFile in = new ZipFile(jar.toFile());
        ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (ZipEntry entry : Collections.list(in.entries())) {
        ZipEntry plain = new ZipEntry(entry.getName());
        plain.setTimeLocal(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
        out.putNextEntry(plain);
        in.getInputStream(entry).transferTo(out);
      }
    }
    return bytes.toByteArray();
  }
}
