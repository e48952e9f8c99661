/** What the proxy adds to a stream, beside nginx and beside no proxy. */
@NullMarked
package dev.tachline.bench.proxy;

import org.jspecify.annotations.NullMarked;
