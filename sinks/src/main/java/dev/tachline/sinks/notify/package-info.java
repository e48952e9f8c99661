/** Reads the alerts topic, and tells Alertmanager and webhooks. */
@NullMarked
package dev.tachline.sinks.notify;

import org.jspecify.annotations.NullMarked;
