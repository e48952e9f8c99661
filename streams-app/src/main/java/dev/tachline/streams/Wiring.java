package dev.tachline.streams;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.Policy;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.PatientDecoder;
import java.util.function.IntToLongFunction;

/**
 * What the processors are given from outside.
 *
 * @param partitions of the events topic
 * @param logStart the first offset that Kafka still holds of an events partition
 */
record Wiring(
    Policy policy,
    AlertRules alerts,
    Topics topics,
    int partitions,
    HeapShares memory,
    WireFormat wire,
    PatientDecoder decoder,
    IntToLongFunction logStart,
    Pressure pressure) {}
