package dev.tachline.app.registry;

/** A refusal, under Confluent's code for it. The code begins with the HTTP status. */
final class RegistryError extends RuntimeException {
  static final int NO_SUBJECT = 40401;
  static final int NO_VERSION = 40402;
  static final int NO_SCHEMA = 40403;
  static final int BAD_SCHEMA = 42201;
  static final int BAD_VERSION = 42202;
  static final int BAD_LEVEL = 42203;
  static final int BAD_SUBJECT = 42208;
  static final int STORE_FAILED = 50001;

  private static final long serialVersionUID = 1;

  private final int code;

  RegistryError(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  int code() {
    return code;
  }

  int status() {
    return code < 1000 ? code : code / 100;
  }
}
