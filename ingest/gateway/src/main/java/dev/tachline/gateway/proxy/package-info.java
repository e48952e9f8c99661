/** The reverse proxy that times an LLM server's replies as it passes them on. */
@NullMarked
package dev.tachline.gateway.proxy;

import org.jspecify.annotations.NullMarked;
