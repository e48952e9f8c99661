package dev.tachline.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.parser.OpenAPIV3Parser;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class OpenApiTest {
  @Test
  void swaggersParserFindsNoFault() throws IOException {
    var parsed = new OpenAPIV3Parser().readContents(OpenApi.document().toString());

    assertThat(parsed.getMessages()).isEmpty();
    assertThat(parsed.getOpenAPI().getPaths()).containsKey("/api/v1/requests/{id}");
  }
}
