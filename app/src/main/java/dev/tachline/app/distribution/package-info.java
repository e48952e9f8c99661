/** Makes the archive that users install. The build runs it, and leaves it out of the jar. */
@NullMarked
package dev.tachline.app.distribution;

import org.jspecify.annotations.NullMarked;
