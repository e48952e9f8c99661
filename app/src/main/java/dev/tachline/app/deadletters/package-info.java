/** Looking at rejected input, and replaying it. */
@NullMarked
package dev.tachline.app.deadletters;

import org.jspecify.annotations.NullMarked;
