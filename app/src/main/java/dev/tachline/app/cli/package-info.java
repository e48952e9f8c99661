/** What every command shares: options, failures and exit codes. */
@NullMarked
package dev.tachline.app.cli;

import org.jspecify.annotations.NullMarked;
