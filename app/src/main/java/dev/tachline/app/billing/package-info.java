/** The commands and routes for usage, invoices, credits and reports. */
@NullMarked
package dev.tachline.app.billing;

import org.jspecify.annotations.NullMarked;
