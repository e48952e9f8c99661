package dev.tachline.app.distribution;

import dev.tachline.app.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Decides what the archive holds. Its own class path is the product's, so those jars go in. */
final class Packager {
  private Packager() {}

  /** Takes the checkout, the built jar, the version and the date to give every file. */
  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    Path jar = Path.of(args[1]);
    String name = "tachline-" + args[2];
    Archive archive = new Archive(name, Instant.parse(args[3]));

    archive.addProgram("bin/tachline", root.resolve("tachline"));
    archive.addOwnJar("tachline.jar", jar);
    List<Library> libraries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path file = Path.of(entry);
      String place = "lib/" + file.getFileName();
      if (place.startsWith("lib/tachline-")) {
        archive.addOwnJar(place, file);
      } else if (place.endsWith(".jar")) {
        archive.add(place, file);
        libraries.add(Library.read(file));
      }
    }
    Licences licences = Licences.read(root.resolve("app/src/dist"));
    archive.addText("THIRD-PARTY-NOTICES.txt", Notices.of(libraries, licences));
    archive.addText("completion/tachline", completion());
    for (String source : List.of("LICENSE", "README.md", "docs", "examples")) {
      archive.addTree(source, root.resolve(source));
    }
    archive.write(jar.resolveSibling(name + ".tar.gz"));
  }

  /** One script for both bash and zsh. */
  static String completion() {
    return AutoComplete.bash("tachline", new CommandLine(Main.class));
  }
}
