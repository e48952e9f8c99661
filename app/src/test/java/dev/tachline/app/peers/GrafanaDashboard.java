package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a dashboard's queries as Grafana would on opening it: all values, or else the first. */
final class GrafanaDashboard {
  private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.*), (\\w+)\\)");

  private final Map<String, String> variables = new HashMap<>();
  private final MonitoredDemo demo;
  private final JsonNode json;

  GrafanaDashboard(MonitoredDemo demo, String file) throws Exception {
    this.demo = demo;
    json = new ObjectMapper().readTree(Peers.source("deploy/grafana/dashboards/" + file).toFile());
    long nowSeconds = Instant.now().getEpochSecond();
    variables.put("$__rate_interval", "10m");
    variables.put("$__range", "1h");
    variables.put("$__unixEpochFrom()", Long.toString(nowSeconds - 3600));
    variables.put("$__unixEpochTo()", Long.toString(nowSeconds + 3600));
    for (JsonNode variable : json.at("/templating/list")) {
      if (variable.path("type").asText().equals("query")) {
        List<String> choices = choices(variable.path("query").asText());
        assertThat(choices).as("%s", variable).isNotEmpty();
        String value = variable.path("allValue").asText(choices.get(0));
        String name = variable.path("name").asText();
        variables.put("$" + name, value);
        variables.put("${" + name + ":sqlstring}", "'" + value.replace("'", "''") + "'");
      }
    }
  }

  static List<String> files() throws IOException {
    try (Stream<Path> files =
        Files.list(Peers.source("deploy/grafana/dashboards/fleet.json").getParent())) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  List<JsonNode> panels() {
    return json.findParents("targets");
  }

  /** The values of the first query of a panel. */
  List<String> values(String title) throws Exception {
    JsonNode panel =
        panels().stream()
            .filter(each -> each.path("title").asText().equals(title))
            .findFirst()
            .orElseThrow();
    return values(panel.at("/targets/0"));
  }

  GrafanaDashboard choose(String variable, String value) {
    assertThat(variables.put("$" + variable, value)).isNotNull();
    return this;
  }

  /** The value of each series, or the last column of each row. What is unknown is left out. */
  List<String> values(JsonNode target) throws Exception {
    if (target.has("rawSql")) {
      return lastColumn(target.path("rawSql").asText());
    }
    JsonNode result = demo.query(expand(target.path("expr").asText()));
    // A legend may name only labels that the series have, and must tell them apart.
    String legend = target.path("legendFormat").asText();
    List<String> legends =
        result
            .valueStream()
            .map(
                series ->
                    Pattern.compile("\\{\\{(\\w+)}}")
                        .matcher(legend)
                        .replaceAll(
                            label ->
                                Matcher.quoteReplacement(
                                    series.path("metric").required(label.group(1)).asText())))
            .toList();
    assertThat(legends).as("%s", target).doesNotHaveDuplicates();
    return result
        .valueStream()
        .map(series -> series.at("/value/1").asText())
        .filter(value -> !value.equals("NaN"))
        .toList();
  }

  private List<String> choices(String query) throws Exception {
    Matcher labels = LABEL_VALUES.matcher(query);
    List<String> found =
        labels.matches()
            ? demo.query(expand(labels.group(1))).findValuesAsText(labels.group(2))
            : lastColumn(query);
    return found.stream().sorted().toList();
  }

  private List<String> lastColumn(String sql) throws SQLException {
    try (Connection connection = demo.connectAsGrafana();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(expand(sql))) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        String value = rows.getString(rows.getMetaData().getColumnCount());
        if (value != null) {
          values.add(value);
        }
      }
      return values;
    }
  }

  private String expand(String query) {
    String expanded = query;
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      expanded = expanded.replace(variable.getKey(), variable.getValue());
    }
    assertThat(expanded).doesNotContain("$");
    return expanded;
  }
}
