/** The record of one finished request. */
@NullMarked
package dev.tachline.core.request;

import org.jspecify.annotations.NullMarked;
