"""Sends one request each in an older and a newer version of the event's schema.

Usage: confluent_versions.py BROKERS REGISTRY PREFIX prefix|header
The last argument says where the newer one's schema id goes.
"""

import json
import sys
import time
from typing import Any

from confluent_kafka import Producer
from confluent_kafka.schema_registry import (
    SchemaRegistryClient,
    header_schema_id_serializer,
    record_subject_name_strategy,
)
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

brokers, url, prefix, id_place = sys.argv[1:]
topic = f"{prefix}.events"
registry = SchemaRegistryClient({"url": url})
producer = Producer({"bootstrap.servers": brokers})
current = json.loads(str(registry.get_latest_version(f"{topic}-value").schema.schema_str))


def send(model: str, fields: list[Any], conf: dict[str, Any]) -> None:
    serialize = AvroSerializer(registry, json.dumps({**current, "fields": fields}), conf=conf)
    event = {"type": "request", "request_id": model, "time": time.time() - 1, "model": model}
    counts = {"ttft_us": 250_000, "e2e_us": 700_000, "input_tokens": 7, "output_tokens": 4}
    headers: list[tuple[str, str | bytes | None]] = []
    context = SerializationContext(topic, MessageField.VALUE, headers)
    value = serialize({**event, **counts}, context)
    if bool(headers) != ("schema.id.serializer" in conf):
        sys.exit("The schema id is not where it was asked for.")
    producer.produce(topic, value, model, headers=headers)


older = [field for field in current["fields"] if field["name"] not in ("labels", "stages_us")]
send("older", older, {"subject.name.strategy": record_subject_name_strategy})

added = {"name": "added_later", "type": "string", "default": "unknown to the pipeline"}
in_header = {"schema.id.serializer": header_schema_id_serializer} if id_place == "header" else {}
send("newer", [added, *current["fields"]], in_header)

sys.exit(producer.flush(60))
