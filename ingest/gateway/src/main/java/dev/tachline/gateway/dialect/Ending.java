package dev.tachline.gateway.dialect;

/** Why the bytes of a reply stopped coming. */
public enum Ending {
  /** The HTTP message ended as it should. */
  WHOLE,
  UPSTREAM_BROKE,
  CALLER_LEFT,
  PROXY_STOPPED
}
