/** Imports GuideLLM's reports. */
@NullMarked
package dev.tachline.gateway.read.guidellm;

import org.jspecify.annotations.NullMarked;
