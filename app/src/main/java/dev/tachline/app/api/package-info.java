/** The HTTP routes that answer questions, and the JSON of their answers. */
@NullMarked
package dev.tachline.app.api;

import org.jspecify.annotations.NullMarked;
