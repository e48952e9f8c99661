/** Imports the results of {@code vllm bench serve --save-detailed}. */
@NullMarked
package dev.tachline.gateway.read.vllm;

import org.jspecify.annotations.NullMarked;
