/** Turns files and request bodies into events, one rejection for each thing that is not one. */
@NullMarked
package dev.tachline.gateway.read;

import org.jspecify.annotations.NullMarked;
