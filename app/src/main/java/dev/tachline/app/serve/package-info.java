/** Starts, watches and stops the parts of a server. */
@NullMarked
package dev.tachline.app.serve;

import org.jspecify.annotations.NullMarked;
