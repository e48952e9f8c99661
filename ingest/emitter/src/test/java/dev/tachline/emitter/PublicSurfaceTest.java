package dev.tachline.emitter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users compile against these signatures. Once released, a line may be added but never changed. */
class PublicSurfaceTest {
  @Test
  void isTheListedOneAndShowsNoTypeOfAnotherModule() throws Exception {
    List<String> surface = new ArrayList<>();
    Path classes = Path.of(Emitter.class.getResource("Emitter.class").toURI()).getParent();
    try (Stream<Path> files = Files.list(classes)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString().replace(".class", "");
        Class<?> type =
            Class.forName("dev.tachline.emitter." + name, false, getClass().getClassLoader());
        if (isVisible(type)) {
          Stream.of(type.getDeclaredConstructors()).forEach(m -> surface.add(m.toGenericString()));
          Stream.of(type.getDeclaredMethods()).forEach(m -> surface.add(m.toGenericString()));
          Stream.of(type.getDeclaredFields()).forEach(m -> surface.add(m.toGenericString()));
        }
      }
    }
    String found =
        surface.stream()
            .filter(member -> member.matches("(public|protected) .*"))
            .map(member -> member.replaceAll("dev\\.tachline\\.emitter\\.|java\\.lang\\.", ""))
            .map(member -> member.replaceAll("public |synchronized ", ""))
            .sorted()
            .collect(joining("\n", "", "\n"));

    assertThat(found).doesNotContain("dev.tachline");
    assertThat(found).isEqualTo(Files.readString(Path.of("src/test/resources/public-surface.txt")));
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }
}
