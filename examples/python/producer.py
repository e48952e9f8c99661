"""Reports a Python server's token timings to Tachline, as Avro on Kafka.

Copy Reporter into your server and pass each answer through Reporter.timed. To try it:

    python producer.py --kafka HOST:PORT --registry http://127.0.0.1:7420/registry

Needs confluent-kafka with its avro and schemaregistry extras.
"""

import argparse
import itertools
import logging
import sys
import time
import uuid
from collections.abc import Generator, Iterable, Iterator
from typing import Any, TypeVar

from confluent_kafka import KafkaError, Message, Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

T = TypeVar("T")
BATCH_US = 1_000_000


class Reporter:
    def __init__(self, kafka: dict[str, Any], registry_url: str, prefix: str = "tachline") -> None:
        self.failures = 0
        self._topic = f"{prefix}.events"
        self._context = SerializationContext(self._topic, MessageField.VALUE)
        registry = SchemaRegistryClient({"url": registry_url})
        self._serialize = AvroSerializer(
            registry, conf={"auto.register.schemas": False, "use.latest.version": True}
        )
        # Fetches the pipeline's schema now, so that no request waits for the registry.
        self._serialize({"type": "start", "request_id": "", "time": 0}, self._context)
        self._producer = Producer({"enable.idempotence": True, "linger.ms": 100, **kafka})

    def timed(
        self, tokens: Iterable[T], *, model: str, tenant: str, input_tokens: int
    ) -> Generator[T, None, None]:
        """Yields the tokens, and times them from the moment that the first is asked for."""
        request_id = str(uuid.uuid4())
        # One reading of the wall clock, so that a step in it cannot bend a gap.
        epoch_ns = time.time_ns() - time.monotonic_ns()
        stamps: list[int] = []
        sent = 0

        def now_us() -> int:
            return (epoch_ns + time.monotonic_ns()) // 1000

        def send(kind: str, time_us: int, **fields: object) -> None:
            self._send(request_id, {"type": kind, "time": time_us, **fields})

        def send_stamps() -> None:
            nonlocal sent
            if stamps:
                gaps = [b - a for a, b in itertools.pairwise(stamps)]
                send("tokens", stamps[0], index=sent, gaps_us=gaps)
                sent += len(stamps)
                stamps.clear()

        who = {"model": model, "tenant": tenant, "input_tokens": input_tokens}
        send("start", now_us(), **who)
        status = "error"
        try:
            for token in tokens:
                stamps.append(now_us())
                if sent == 0 or stamps[-1] - stamps[0] >= BATCH_US:
                    send_stamps()
                yield token
            status = "ok"
        except GeneratorExit:
            status = "cancelled"
            raise
        finally:
            finish_us = now_us()
            send_stamps()
            send("end", finish_us, status=status, chunks=sent, output_tokens=sent, **who)

    def close(self, timeout_seconds: float = 30) -> None:
        self.failures += self._producer.flush(timeout_seconds)

    def _send(self, request_id: str, event: dict[str, object]) -> None:
        try:
            value = self._serialize({"request_id": request_id, **event}, self._context)
            self._producer.produce(self._topic, value, request_id, on_delivery=self._delivered)
            self._producer.poll(0)
        except Exception as error:  # Serving must not suffer for its metrics.
            self._failed(error)

    def _delivered(self, error: KafkaError | None, _: Message) -> None:
        if error is not None:
            self._failed(error)

    def _failed(self, reason: object) -> None:
        self.failures += 1
        if self.failures % 1000 == 1:
            logging.warning("%d events not sent to Tachline: %s", self.failures, reason)


def pretend_model(tokens: int) -> Iterator[str]:
    time.sleep(0.05)
    for _ in range(tokens):
        yield "word"
        time.sleep(0.002)


def main() -> int:
    parser = argparse.ArgumentParser(description="Reports a few pretend requests to Tachline.")
    parser.add_argument("--kafka", required=True, metavar="HOST:PORT")
    parser.add_argument("--registry", required=True, metavar="URL")
    parser.add_argument("--prefix", default="tachline", help="of the topics")
    parser.add_argument("--requests", type=int, default=10)
    parser.add_argument(
        "-X", action="append", default=[], metavar="NAME=VALUE", help="a producer setting"
    )
    args = parser.parse_args()

    kafka = {"bootstrap.servers": args.kafka, **dict(pair.split("=", 1) for pair in args.X)}
    reporter = Reporter(kafka, args.registry, args.prefix)
    for _ in range(args.requests):
        answer = pretend_model(tokens=20)
        list(reporter.timed(answer, model="llama-70b", tenant="acme", input_tokens=900))
    reporter.close()
    print(f"Reported {args.requests} requests. {reporter.failures} events were not sent.")
    return 1 if reporter.failures else 0


if __name__ == "__main__":
    sys.exit(main())
