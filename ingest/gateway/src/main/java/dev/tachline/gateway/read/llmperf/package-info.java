/** Imports llmperf's individual responses. */
@NullMarked
package dev.tachline.gateway.read.llmperf;

import org.jspecify.annotations.NullMarked;
