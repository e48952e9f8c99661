/** The {@code check} command. Nothing here changes what it looks at, or shows a secret. */
@NullMarked
package dev.tachline.app.check;

import org.jspecify.annotations.NullMarked;
