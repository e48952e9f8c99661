package dev.tachline.app.cli;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine.IVersionProvider;

/** This build's version, from the jar's manifest. */
public final class Version implements IVersionProvider {
  public static String number() {
    return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  @Override
  public String[] getVersion() {
    return new String[] {"tachline " + number()};
  }
}
