/** The arithmetic of bills: periods, invoices, credits and reports. */
@NullMarked
package dev.tachline.core.billing;

import org.jspecify.annotations.NullMarked;
