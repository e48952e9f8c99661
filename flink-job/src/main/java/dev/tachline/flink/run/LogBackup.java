package dev.tachline.flink.run;

import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import java.io.File;

/**
 * Keeps one full log. Logback's own policies fail on a folder with a % or a bracket in its name.
 */
public final class LogBackup extends RollingPolicyBase {
  @Override
  public String getActiveFileName() {
    return getParentsRawFileProperty();
  }

  @Override
  public void rollover() {
    String name = getActiveFileName();
    if (!new File(name).renameTo(new File(name + ".1"))) {
      throw new RolloverFailure("Could not rename " + name + ".");
    }
  }
}
