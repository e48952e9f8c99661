/** Alerts, and the rules that raise them. */
@NullMarked
package dev.tachline.core.alert;

import org.jspecify.annotations.NullMarked;
