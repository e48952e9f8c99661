package dev.tachline.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest extends ConfigFixture {
  @Test
  void allFaultsComeAtOnceInTheOrderOfTheirLines() {
    assertThat(
            faults(
                """
                window: 7s
                slos:
                  - name: chat
                    targets:
                      tftt: 1s
                      e2e: 20
                  - name: chat
                lables: [a]
                window: 5s
                """))
        .containsExactly(
            "t.yaml:1: window (\"7s\") is not whole seconds that divide a minute. Use one such as 1s, 5s, 10s, 30s or 1m.",
            "t.yaml:5: slos[0].targets.tftt is not a target. Did you mean ttft?",
            "t.yaml:6: slos[0].targets.e2e (\"20\") has no unit. Add us, ms, s, m, h or d, as in 500ms.",
            "t.yaml:7: slos[1].name (\"chat\") is already the name of slos[0]. Each SLO needs its own.",
            "t.yaml:8: lables is not a setting. Did you mean labels?",
            "t.yaml:9: window is already set on line 1. Keep one.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      just text | the file is a single value. It must be a map
      [a] | the file is a list
      {[a]: b} | has a list or map for a name
      zebra: 1 | zebra is not a setting. Use labels, slos,
      labels: version | labels ("version") is a single value. It must be a list
      labels: [a, a] | labels[1] ("a") is listed twice
      labels: [a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q] | labels has 17 names
      labels: [""] | labels[0] ("") is empty
      slos: {name: a} | slos is a map. It must be a list
      slos: [~] | slos[0] has no value
      slos: [{targets: {}}] | slos[0].targets is empty
      slos: [{targets: 1s}] | slos[0].targets ("1s") is a single value
      slos: [{targets: {ttft: }}] | ttft has no value
      slos: [{targets: {ttft: -1s}}] | is negative
      slos: [{targets: {ttft: 5 sec}}] | is not a duration
      slos: [{targets: {ttft: 99999999999999999999d}}] | is over the limit
      slos: [{targets: {retrieval: 1s}}] | Did you mean stage.retrieval?
      slos: [{targets: {max_gap: 1s}}] | Did you mean itl?
      slos: [{targets: {stage.: 1s}}] | is not a target
      slos: [{objective: 99}] | Write 0.99 for 99%
      slos: [{objective: 99%}] | Write 0.99 for 99%
      slos: [{objective: 1}] | below 1
      slos: [{objective: 0}] | above 0
      slos: [{match: {usecase: a}}] | Did you mean use_case?
      slos: [{match: {node: a}}] | Use model, tenant, use_case or labels.NAME
      slos: [{match: {tenant: }}] | match.tenant has no value
      slos: [{match: {model: [a, b]}}] | match.model is a list
      slos: [{match: {labels.a: 1, labels: {a: 2}}}] | is also set under labels
      prices: {currency: $} | is not a currency code
      prices: {bill: [canceled]} | Did you mean cancelled?
      prices: {rules: [{}]} | prices.rules[0].per_million is missing
      prices: {rules: [{per_million: 3}]} | It must be a map
      prices: {rules: [{per_million: {input: 1}}]} | per_million.output is missing
      prices: {rules: [{per_million: {input: -1, output: 1}}]} | input ("-1") is negative
      prices: {rules: [{per_million: {input: .nan, output: 1}}]} | is not a number
      prices: {rules: [{per_million: {input: "1,40", output: 1}}]} | is not a number
      prices: {rules: [{per_million: {input: 1e999999999, output: 1}}]} | over 100 digits
      prices: {rules: [{per_million: {input: 1e-999999999, output: 1}}]} | over 100 digits
      prices: {rules: [{from: 2026-02-30, per_million: {input: 1, output: 1}}]} | is not a date
      prices: {rules: [{from: 2026-01-01T00:00:00, per_million: {input: 1, output: 1}}]} | with a zone
      prices: {rules: [{per_million: &r {input: 1, output: 1}, tiers: [{per_million: *r}]}]} | above_input_tokens is missing
      prices: {rules: [{per_million: &r {input: 1, output: 1}, tiers: [&t {above_input_tokens: 5, per_million: *r}, *t]}]} | an earlier tier
      timeouts: {lost: 999ms} | is under 1s
      window: 0s | divide a minute
      window: !env W | YAML tag
      kafka: {partitions: 1.5} | is not a whole number from 1
      kafka: {replication: 0} | is not a whole number from 1
      kafka: {topic_prefix: a/b} | cannot start a topic name
      kafka: {client: {acks: 1}} | kafka.client.acks cannot be changed
      kafka: {client: {bootstrap.servers: a}} | Pass --kafka
      kafka: {client: {value.serializer: a}} | cannot be changed
      kafka: {client: {enable.auto.commit: true}} | cannot be changed
      kafka: {client: {group.instance.id: a}} | kafka.streams
      kafka: {client: {ssl: {a: b}}} | kafka.client.ssl is a map
      kafka: {streams: {processing.guarantee: at_least_once}} | cannot be changed
      kafka: {streams: {main.consumer.isolation.level: read_uncommitted}} | cannot be changed
      kafka: {streams: {application.id: a}} | kafka.topic_prefix
      broker: {fsync: yes} | is not true or false
      auth: {keys: [{key: a}]} | auth.keys[0].role is missing
      auth: {keys: [{key: a, role: admn}]} | Did you mean admin?
      auth: {keys: [{key: "", role: admin}]} | key is empty
      auth: {keys: [{key: a, role: tenant}]} | tenant is missing
      auth: {keys: [{key: a, role: admin, tenant: t}]} | does not restrict this role
      auth: {keys: [{key: a, role: admin}, {key: a, role: ingest}]} | is the same as in auth.keys[0]
      """)
  void oneMistakeIsOneFault(String yaml, String expected) {
    assertThat(onlyFault(yaml)).startsWith("t.yaml:1: ").contains(expected);
  }

  @Test
  void aFaultStaysOnOneLineAndHoldsNoEscapeCode() {
    assertThat(onlyFault("\"a\\n\\e[31m\": 1"))
        .startsWith("t.yaml:1: a\\u000a\\u001b[31m is not a setting.");
  }
}
