package dev.tachline.sinks;

import dev.tachline.core.summary.Report;

/**
 * A summary, and the range whose requests it really holds. An end of the range asked for moves
 * later if it cuts a window, or if it cuts a minute, hour or day whose finer levels have expired.
 */
public record CoveredReport(Report report, Range covered) {}
