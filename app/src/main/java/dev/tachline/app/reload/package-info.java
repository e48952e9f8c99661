/** Follows the configuration file while a server or a proxy runs. */
@NullMarked
package dev.tachline.app.reload;

import org.jspecify.annotations.NullMarked;
