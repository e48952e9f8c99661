/** Turns other people's price lists into configuration. */
@NullMarked
package dev.tachline.app.prices;

import org.jspecify.annotations.NullMarked;
