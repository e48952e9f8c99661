"""Prints, as JSON, a pipeline's requests and windows as Confluent's client decodes them.

Usage: confluent_read.py BROKERS REGISTRY PREFIX REQUESTS
"""

import json
import sys
import uuid
from typing import Any

from confluent_kafka import Consumer, KafkaException
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

brokers, registry, prefix, expected = sys.argv[1:]
decode = AvroDeserializer(SchemaRegistryClient({"url": registry}))
consumer = Consumer(
    {
        "bootstrap.servers": brokers,
        "group.id": str(uuid.uuid4()),
        "auto.offset.reset": "earliest",
        "isolation.level": "read_committed",
    }
)
consumer.subscribe([f"{prefix}.requests", f"{prefix}.windows"])
read: dict[str, list[Any]] = {"requests": [], "windows": []}


def requests_in_windows() -> int:
    return sum(part["counts"]["ok"] for part in read["windows"] if part["scope"] == "tenant")


while min(len(read["requests"]), requests_in_windows()) < int(expected):
    message = consumer.poll(1)
    if message is None:
        continue
    if message.error():
        raise KafkaException(message.error())
    topic = str(message.topic())
    context = SerializationContext(topic, MessageField.VALUE, message.headers())
    read[topic.removeprefix(f"{prefix}.")].append(decode(message.value(), context))

consumer.close()
json.dump(read, sys.stdout, default=str)
