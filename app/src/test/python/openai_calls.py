"""Calls a proxy with OpenAI's client: openai_calls.py PROXY_URL SERVER_URL

Prints what the client saw of each call, as JSON. Where a call shows no usage,
the counts come from the same call made straight to the server.
"""

import json
import sys
import time
from dataclasses import asdict, dataclass
from itertools import islice

from openai import OpenAI
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletionMessageParam
from openai.types.responses import ResponseCompletedEvent, ResponseIncompleteEvent

MODEL = "babble"
PROMPT = "Say something."
MESSAGES: list[ChatCompletionMessageParam] = [{"role": "user", "content": PROMPT}]
TOKENS = 24
TIMED_CALLS = 10
ID_HEADER = "X-Tachline-Request-Id"


@dataclass
class Seen:
    kind: str
    request_id: str
    input_tokens: int
    output_tokens: int
    ttft_ms: float | None = None
    e2e_ms: float | None = None


def counted(kind: str, request_id: str, usage: CompletionUsage | None) -> Seen:
    assert usage is not None, kind
    return Seen(kind, request_id, usage.prompt_tokens, usage.completion_tokens)


def timed(client: OpenAI) -> Seen:
    began = time.perf_counter()
    stream = client.chat.completions.create(
        model=MODEL,
        messages=MESSAGES,
        max_tokens=TOKENS,
        stream=True,
        stream_options={"include_usage": True},
    )
    stamped = [(time.perf_counter() - began, chunk) for chunk in stream]
    seen = counted("timed", stream.response.headers[ID_HEADER], stamped[-1][1].usage)
    texts = [at for at, chunk in stamped if chunk.choices and chunk.choices[0].delta.content]
    seen.ttft_ms = 1000 * texts[0]
    seen.e2e_ms = 1000 * (time.perf_counter() - began)
    return seen


def unasked(client: OpenAI, direct: OpenAI, choices: int) -> Seen:
    stream = client.chat.completions.create(
        model=MODEL, messages=MESSAGES, max_tokens=TOKENS, n=choices, stream=True
    )
    assert all(chunk.choices and chunk.usage is None for chunk in stream)
    whole = direct.chat.completions.create(model=MODEL, messages=MESSAGES, max_tokens=TOKENS)
    seen = counted(f"{choices} unasked", stream.response.headers[ID_HEADER], whole.usage)
    seen.output_tokens *= choices
    return seen


def not_streamed(client: OpenAI) -> Seen:
    reply = client.completions.with_raw_response.create(
        model=MODEL, prompt=PROMPT, max_tokens=TOKENS
    )
    return counted("not streamed", reply.headers[ID_HEADER], reply.parse().usage)


def responses(client: OpenAI) -> Seen:
    stream = client.responses.create(
        model=MODEL, input=PROMPT, max_output_tokens=TOKENS, stream=True
    )
    last = list(stream)[-1]
    assert isinstance(last, ResponseCompletedEvent | ResponseIncompleteEvent), last.type
    usage = last.response.usage
    assert usage is not None
    request_id = stream.response.headers[ID_HEADER]
    return Seen("responses", request_id, usage.input_tokens, usage.output_tokens)


def abandoned(client: OpenAI) -> Seen:
    with client.completions.create(
        model=MODEL, prompt=PROMPT, max_tokens=1_000_000, stream=True
    ) as stream:
        read = len(list(islice(stream, 3)))
        return Seen("abandoned", stream.response.headers[ID_HEADER], 0, read)


def main(proxy_url: str, server_url: str) -> None:
    client = OpenAI(
        base_url=f"{proxy_url}/v1",
        api_key="none",
        max_retries=0,
        default_headers={"X-Tenant-Id": "acme"},
    )
    direct = client.with_options(base_url=f"{server_url}/v1")
    assert client.models.list().data
    calls = [timed(client) for _ in range(TIMED_CALLS)]
    calls += [unasked(client, direct, choices) for choices in (1, 2)]
    calls += [not_streamed(client), responses(client), abandoned(client)]
    json.dump([asdict(call) for call in calls], sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
