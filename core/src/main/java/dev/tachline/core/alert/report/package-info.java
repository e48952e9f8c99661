/** What each partition tells the judge of alerts, and the routing signal, once a second. */
@NullMarked
package dev.tachline.core.alert.report;

import org.jspecify.annotations.NullMarked;
