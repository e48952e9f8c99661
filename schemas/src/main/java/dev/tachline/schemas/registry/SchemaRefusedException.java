package dev.tachline.schemas.registry;

/** The registry will not take a schema. Trying again does not help. */
public final class SchemaRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean incompatible;

  SchemaRefusedException(boolean incompatible, String message) {
    super(message);
    this.incompatible = incompatible;
  }

  /** True when the schema is valid, but breaks the subject's compatibility rule. */
  public boolean isIncompatible() {
    return incompatible;
  }
}
