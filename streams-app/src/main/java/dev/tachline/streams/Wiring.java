package dev.tachline.streams;

import dev.tachline.core.alert.AlertRules;
import dev.tachline.core.policy.PolicySource;
import dev.tachline.schemas.Topics;
import dev.tachline.schemas.wire.WireFormat;
import dev.tachline.topics.PatientDecoder;
import org.jspecify.annotations.Nullable;

/**
 * What the processors are given from outside.
 *
 * @param partitions of the events topic
 * @param history null for a live pipeline
 */
record Wiring(
    PolicySource policy,
    AlertRules alerts,
    Topics topics,
    int partitions,
    HeapShares memory,
    WireFormat wire,
    PatientDecoder decoder,
    LogWatch log,
    CommitPace pace,
    Pressure pressure,
    @Nullable History history) {}
