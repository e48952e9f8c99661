package dev.tachline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** Finds other people's files, for tests tagged {@code real-data}. */
public final class RealData {
  private RealData() {}

  /** A file under the folder that {@code -Dtachline.data} names. A missing one fails the test. */
  public static Path file(String name) {
    String folder = System.getProperty("tachline.data");
    assertThat(folder).as("the system property tachline.data").isNotBlank();
    Path file = Path.of(System.getProperty("tachline.root", ".")).resolve(folder).resolve(name);
    assertThat(file).isRegularFile();
    return file.normalize();
  }
}
