/** Transactions, rows and migrations that work alike on DuckDB and PostgreSQL. */
@NullMarked
package dev.tachline.sinks.sql;

import org.jspecify.annotations.NullMarked;
