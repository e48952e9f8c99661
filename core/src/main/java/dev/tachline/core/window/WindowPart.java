package dev.tachline.core.window;

import dev.tachline.core.summary.Summary;

/**
 * A published piece of a window. The truth about a window is the merge of all its parts.
 *
 * @param id unique among all parts
 * @param late false only for the one part published when the window closed
 */
public record WindowPart(String id, boolean late, WindowKey key, Summary summary) {}
