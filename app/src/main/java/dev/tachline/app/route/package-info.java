/** How an HTTP route is declared, guarded and answered. The routes themselves are elsewhere. */
@NullMarked
package dev.tachline.app.route;

import org.jspecify.annotations.NullMarked;
