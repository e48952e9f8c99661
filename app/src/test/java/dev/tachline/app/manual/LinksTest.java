package dev.tachline.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
  @Test
  void everyLinkLeadsToAFileAndAHeadingThatExist() throws IOException {
    List<String> dead = new ArrayList<>();
    for (Page page : Page.all()) {
      deadLinks(page).forEach(link -> dead.add(page.name() + ": " + link));
    }

    assertThat(dead).isEmpty();
  }

  @Test
  void theReadmeLinksEveryPage() throws IOException {
    List<String> others =
        Page.all().stream().map(Page::name).filter(name -> !name.equals("README.md")).toList();

    assertThat(others).contains("docs/metrics.md");
    assertThat(Page.read(Page.ROOT.resolve("README.md")).localLinks()).containsAll(others);
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
    String text = "# POST /v1/it\n[a](#post-v1it) [b](a.md#gone) [c](b.md)\n```\n# Gone\n```\n";

    assertThat(deadLinks(Page.read(Files.writeString(folder.resolve("a.md"), text))))
        .containsExactly("a.md#gone", "b.md");
  }

  private static List<String> deadLinks(Page page) throws IOException {
    List<String> dead = new ArrayList<>();
    for (String link : page.localLinks()) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
      if (!Files.exists(target)
          || (parts.length == 2 && !Page.read(target).anchors().contains(parts[1]))) {
        dead.add(link);
      }
    }
    return dead;
  }
}
