/** Where schemas get their ids: a client for Confluent's REST API, and a small local registry. */
@NullMarked
package dev.tachline.schemas.registry;

import org.jspecify.annotations.NullMarked;
