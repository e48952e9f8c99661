/** The events that serving nodes emit. Each one validates itself when it is made. */
@NullMarked
package dev.tachline.core.event;

import org.jspecify.annotations.NullMarked;
