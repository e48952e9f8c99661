/** Imports vLLM's benchmark results, and SGLang's, which have the same arrays. */
@NullMarked
package dev.tachline.gateway.read.vllm;

import org.jspecify.annotations.NullMarked;
