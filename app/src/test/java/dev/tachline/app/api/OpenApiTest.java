package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.swagger.v3.parser.OpenAPIV3Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OpenApiTest {
  @Test
  void swaggersParserFindsNoFault() throws IOException {
    var parsed = new OpenAPIV3Parser().readContents(OpenApi.document().toString());

    assertThat(parsed.getMessages()).isEmpty();
    assertThat(parsed.getOpenAPI().getPaths()).containsKey("/api/v1/requests/{id}");
  }

  @Test
  void theFileInTheDocsIsWhatTheServerGives() throws IOException {
    Path root = Path.of(System.getProperty("tachline.root"));
    YAMLMapper yaml =
        YAMLMapper.builder()
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .build();
    Path fresh = root.resolve("app/target/openapi.yaml");
    Files.writeString(
        fresh,
        "# Generated: see \"Adding a route\" in api.md.\n"
            + yaml.writeValueAsString(OpenApi.document()));

    assertThat(yaml.readTree(root.resolve("docs/openapi.yaml").toFile()))
        .withFailMessage("Out of date. Run: cp app/target/openapi.yaml docs/openapi.yaml")
        .isEqualTo(OpenApi.document());
  }
}
