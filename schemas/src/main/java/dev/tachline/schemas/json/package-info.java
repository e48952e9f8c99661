/** Events as JSON: generous in what is read, plain in what is written. */
@NullMarked
package dev.tachline.schemas.json;

import org.jspecify.annotations.NullMarked;
