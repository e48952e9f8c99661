package dev.tachline.schemas.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tachline.core.event.Attribution;
import dev.tachline.core.event.Event;
import dev.tachline.core.event.Fault;
import dev.tachline.core.event.InvalidEventException;
import dev.tachline.core.event.Outcome;
import dev.tachline.core.event.StatedTokens;
import dev.tachline.core.event.Status;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventJsonTest {
  private static final long TEN_O_CLOCK = 1_772_445_600_000_000L;

  private static final String FULL =
      """
      {'type':'request','request_id':'r','time':'2026-03-02T10:00:00Z','model':'m','tenant':'t',\
      'node':'n','use_case':'u','labels':{'a':'1','b':'é'},'parent_id':'p','trace_id':'x',\
      'ttft_us':5,'e2e_us':50,'gaps_us':[10,20],'counts':[1,2,3],'status':'cancelled',\
      'http_status':499,'error_type':'left','input_tokens':100,'cached_input_tokens':30,\
      'cache_write_tokens':20,'output_tokens':9,'reasoning_tokens':4,'timed_tokens':6,\
      'answer_index':1,'estimated':true,'billable':false,'stages_us':{'queue':3}}""";

  @Test
  void readsEveryField() {
    var expected =
        new Event.Request(
            "r",
            TEN_O_CLOCK,
            5L,
            50L,
            new long[] {10, 20},
            new int[] {1, 2, 3},
            new Attribution("m", "t", "n", "u", Map.of("a", "1", "b", "é"), "p", "x"),
            new Outcome(
                Status.CANCELLED,
                499,
                "left",
                new StatedTokens(100L, 30L, 20L, 9L, 4L, 6L),
                1,
                true,
                false,
                Map.of("queue", 3L)));

    assertThat(parse(FULL)).usingRecursiveComparison().isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FULL,
        "{'type':'start','request_id':'a\\nb','time':'1970-01-01T00:00:00.000001Z','model':'m','input_tokens':0}",
        "{'type':'tokens','request_id':'r','time':'2026-03-02T10:00:00Z','index':3}",
        "{'type':'end','request_id':'r','time':'9999-12-31T23:59:59.999999Z','chunks':0}",
        "{'type':'request','request_id':'r','time':'2026-03-02T10:00:00Z','model':'m','gaps_us':[]}",
        "{'type':'heartbeat','request_id':'heartbeat','time':'2026-03-02T10:00:00Z'}"
      })
  void writesWhatItRead(String json) {
    assertThat(new String(EventJson.write(parse(json)), UTF_8)).isEqualTo(json.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '2026-03-02T10:00:00.5Z'                | 1772445600500000
          '2026-03-02t10:00:00.5z'                | 1772445600500000
          '2026-03-02 15:30:00.500000999+05:30'   | 1772445600500000
          '2026-03-02T02:00:00.1234569999999-0800'| 1772445600123456
          '2026-03-02 10:00:00+00'                | 1772445600000000
          '2026-03-02T10:00:00-00:00'             | 1772445600000000
          '2016-12-31T23:59:60Z'                  | 1483228799000000
          1772445600                              | 1772445600000000
          1772445600.000001                       | 1772445600000001
          1772445600.9999999                      | 1772445600999999
          '1772445600.5'                          | 1772445600500000
          1.7724456e9                             | 1772445600000000
          1772445600500.25                        | 1772445600500250
          1772445600500001                        | 1772445600500001
          1772445600500001999                     | 1772445600500001
          '1772445600500001999'                   | 1772445600500001
          10000000000000000000                    | 10000000000000000
          99999999999                             | 99999999999000000
          100000000000                            | 100000000000000
          99999999999999.0                        | 99999999999999000
          100000000000000                         | 100000000000000
          99999999999999999                       | 99999999999999999
          1e17                                    | 100000000000000
          1e-999999999                            | 0
          0e999999999                             | 0
          """)
  void readsEachSpellingOfTimeExactly(String time, long micros) {
    assertThat(parse(request("'time':" + time)).timeMicros()).isEqualTo(micros);
  }

  @Test
  void takesOtherSpellingsOfValues() {
    Event loose =
        parse(
            """
            {'request_id':7,'model':'m','tenant':42,'labels':{'v':1.50,'gone':null,'on':true},
             'ttft_us':'250.9','e2e_us':1e3,'gaps_us':['10',20.7],'counts':[1.0,'2',3],'node':null,
             'input_tokens':100.0,'output_tokens':' 6 ','estimated':'True','billable':0,
             'stages_us':{'queue':'3','tool':null},'extra':{'a':[NaN]},'time':1,'type':'request'}""");
    Event plain =
        parse(
            """
            {'type':'request','time':1,'request_id':'7','model':'m','tenant':'42',
             'labels':{'v':'1.50','on':'true'},'ttft_us':250,'e2e_us':1000,'gaps_us':[10,20],
             'counts':[1,2,3],'input_tokens':100,'output_tokens':6,'estimated':true,
             'billable':false,'stages_us':{'queue':3}}""");

    assertThat(loose).usingRecursiveComparison().isEqualTo(plain);
  }

  @Test
  void ignoresEvenBadValuesInFieldsOfAnotherType() {
    Event event =
        parse(
            """
            {'status':'running','gaps_us':[1,{'a':[2]},3],'chunks':-1,'counts':{'type':'end'},
             'request_id':'r','time':1,'model':'m','type':'start'}""");

    assertThat(event)
        .isEqualTo(new Event.Start("r", 1_000_000, Attribution.of("m", null), null, Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'time':'2026-03-02T10:00:00'   | time ("2026-03-02T10:00:00") has no zone
          'time':'2026-02-30T10:00:00Z'  | time ("2026-02-30T10:00:00Z") is not a time
          'time':'yesterday'             | time ("yesterday") is not a time
          'time':-0.0000001              | time (-0.0000001) is not between 1970 and 9999
          'time':1e999999999             | time (1e999999999) is not between 1970 and 9999
          'time':9e20                    | time (9e20) is not between 1970 and 9999
          'ttft_us':-0.5                 | ttft_us (-0.5) is negative
          'ttft_us':NaN                  | ttft_us (NaN) is not a number
          'e2e_us':'1e999999999'         | e2e_us ("1e999999999") is too large
          'e2e_us':1e99999999999         | e2e_us (1e99999999999) is not a number
          'input_tokens':1.5             | input_tokens (1.5) is not a whole number
          'input_tokens':1e-999999999    | input_tokens (1e-999999999) is not a whole number
          'input_tokens':[1]             | input_tokens (an array) is not a number
          'answer_index':4294967297      | answer_index (4294967297) is too large
          'gaps_us':[1,-5]               | gaps_us[1] (-5) is negative
          'gaps_us':[1,null]             | gaps_us[1] (null) is not a number
          'gaps_us':7                    | gaps_us (7) is not an array
          'gaps_us':[1],'counts':[1]     | counts has 1 entries for 1 gaps_us
          'labels':{'gpu':{}}            | labels.gpu (an object) is not text
          'stages_us':{'queue':-1}       | stages_us.queue (-1) is negative
          'estimated':'maybe'            | estimated ("maybe") is not true or false
          'tenant':'a\\ud800'            | tenant ("a\\ud800") holds half of a Unicode character
          'status':'canceled'            | Did you mean cancelled?
          'status':'success'             | Did you mean ok?
          'type':'token'                 | Did you mean tokens?
          'type':'START'                 | Did you mean start?
          'type':'\\u001b[2J'            | type ("\\u001b[2J") is not one of start, tokens, end, request.
          'type':'tokens'                | index is missing
          'type':'end'                   | chunks is missing
          """)
  void aReasonNamesTheFieldAndValue(String field, String reason) {
    InvalidEventException fault = refusal(bytes(request(field)));

    assertThat(fault.reason()).contains(reason);
    assertThat(fault.fault()).isEqualTo(Fault.INVALID);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                | The event is empty
          upstream error    | Expected a JSON object, found "upstream error"
          [1]               | Expected a JSON object
          {'type':'sta      | cut off
          {'gaps_us':[1,    | cut off
          {'gaps_us':[-1,   | cut off
          {'type':start}    | Unrecognized token 'start'
          {}{}              | More JSON follows
          """)
  void whatIsNotOneJsonObjectIsMalformed(String json, String reason) {
    InvalidEventException fault = refusal(bytes(json));

    assertThat(fault.reason()).contains(reason).doesNotContain("Source", "Feature");
    assertThat(fault.fault()).isEqualTo(Fault.MALFORMED);
  }

  @Test
  void textInAnotherEncodingIsNamedAsSuch() {
    byte[] latin1 = request("'tenant':'Müller'").replace('\'', '"').getBytes(ISO_8859_1);

    assertThat(refusal(latin1).reason()).contains("not valid UTF-8");
  }

  @Test
  void aLongValueIsShortened() {
    String reason = refusal(bytes(request("'ttft_us':'" + "9".repeat(100_000) + "'"))).reason();

    assertThat(reason).startsWith("ttft_us (\"999").hasSizeLessThan(100);
  }

  @Test
  void nestingStopsAtSixtyFourLevels() {
    assertThat(parse(request("'x':" + "[".repeat(63) + "]".repeat(63))).requestId()).isEqualTo("r");
    assertThat(refusal(bytes(request("'x':" + "[".repeat(64) + "]".repeat(64)))).fault())
        .isEqualTo(Fault.TOO_LARGE);
  }

  private static String request(String field) {
    return "{'type':'request','request_id':'r','time':1,'model':'m'," + field + "}";
  }

  private static byte[] bytes(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }

  private static Event parse(String json) {
    return EventJson.parse(bytes(json));
  }

  private static InvalidEventException refusal(byte[] json) {
    return catchThrowableOfType(InvalidEventException.class, () -> EventJson.parse(json));
  }
}
