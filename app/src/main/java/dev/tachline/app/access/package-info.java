/** What stands between the network and the HTTP port: keys, host names and certificates. */
@NullMarked
package dev.tachline.app.access;

import org.jspecify.annotations.NullMarked;
