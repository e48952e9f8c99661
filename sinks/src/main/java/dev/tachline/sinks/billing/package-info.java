/** The usage ledger, and the invoices, credits and reports that are made from it. */
@NullMarked
package dev.tachline.sinks.billing;

import org.jspecify.annotations.NullMarked;
