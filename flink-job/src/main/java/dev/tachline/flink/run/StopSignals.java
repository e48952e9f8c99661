package dev.tachline.flink.run;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Handles Ctrl-C and SIGTERM. Flink's shutdown hooks delete files that a savepoint needs. */
final class StopSignals {
  private StopSignals() {}

  /** Replaces the action before it. Reflection avoids a warning that javac always gives. */
  static void onStop(Runnable action) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    Object running =
        Proxy.newProxyInstance(
            StopSignals.class.getClassLoader(),
            new Class<?>[] {handler},
            (proxy, method, args) -> {
              if (method.getDeclaringClass() != handler) {
                return method.invoke(action, args);
              }
              action.run();
              return null;
            });
    Method handle = signal.getMethod("handle", signal, handler);
    handle.invoke(null, signal.getConstructor(String.class).newInstance("INT"), running);
    handle.invoke(null, signal.getConstructor(String.class).newInstance("TERM"), running);
  }
}
