/** The routes for alerts and for the routing signal, and the readers behind them. */
@NullMarked
package dev.tachline.app.alerts;

import org.jspecify.annotations.NullMarked;
