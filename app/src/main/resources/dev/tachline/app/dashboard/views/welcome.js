import { hasKey, serverUrl } from "../base/api.js";
import { h } from "../base/dom.js";

/**
 * How to send the first data.
 *
 * @param {Api.Context} server
 */
export function welcome(server) {
  const url = serverUrl();
  const key = hasKey() ? ' --key "$INGEST_KEY"' : "";
  const header = hasKey() ? ' -H "Authorization: Bearer $INGEST_KEY"' : "";
  const event =
    '{"type":"request","request_id":"first","time":\'$(date +%s)\',"model":"my-model",' +
    '"ttft_us":250000,"gaps_us":[20000,21000],"e2e_us":291000,"input_tokens":900,"output_tokens":3}';
  const ways = [
    [
      "Time your own LLM server, then point its clients at port 7422",
      `./tachline proxy --upstream http://127.0.0.1:8000 --port 7422 --url ${url}${key}`,
    ],
    ["Send a file of events, or a benchmark's results", `./tachline send FILE --url ${url}${key}`],
    ["Post one request by hand", `curl ${url}/v1/events${header} -d '${event}'`],
    ["Add simulated traffic, which is stored and billed", `./tachline simulate --url ${url}${key}`],
  ];
  return [
    h(
      "section",
      { class: "panel welcome" },
      h("h1", {}, server.simulated ? "Loading simulated traffic" : "No requests yet"),
      h("p", { class: "muted" }, "This page fills by itself, soon after the first one finishes."),
      ...(server.role === "tenant" || server.simulated ? [] : ways).flatMap(([title, command]) => [
        h("h2", {}, title),
        h("pre", {}, h("code", {}, command)),
      ]),
    ),
  ];
}
