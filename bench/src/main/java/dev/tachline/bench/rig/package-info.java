/** The processes, folders and output that every benchmark needs. */
@NullMarked
package dev.tachline.bench.rig;

import org.jspecify.annotations.NullMarked;
