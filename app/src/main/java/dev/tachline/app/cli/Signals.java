package dev.tachline.app.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.slf4j.LoggerFactory;

/**
 * Takes over signals. A shutdown hook would race with those of the libraries, and could not choose
 * the exit code.
 */
public final class Signals {
  private Signals() {}

  /** Ctrl-C and SIGTERM. */
  public static void onStop(Runnable action) {
    try {
      handle("INT", action);
      handle("TERM", action);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM does not let a program handle signals.", e);
    }
  }

  /** SIGHUP, where the system has it and it is not ignored, as it is under nohup. */
  public static void onHangUp(Runnable action) {
    try {
      handle("HUP", action);
    } catch (ReflectiveOperationException e) {
      LoggerFactory.getLogger(Signals.class).info("SIGHUP cannot be handled here.", e);
    }
  }

  private static void handle(String name, Runnable action) throws ReflectiveOperationException {
    // The JDK keeps sun.misc.Signal for this, but javac's warning about it cannot be suppressed.
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
    MethodHandle run =
        MethodHandles.publicLookup()
            .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
            .bindTo(action);
    Object handler =
        MethodHandleProxies.asInterfaceInstance(
            handlerType, MethodHandles.dropArguments(run, 0, signal));
    signal
        .getMethod("handle", signal, handlerType)
        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
  }
}
