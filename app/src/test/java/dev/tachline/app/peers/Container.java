package dev.tachline.app.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tachline.app.TachlineProcess;
import dev.tachline.app.simulate.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** What a container of Tachline's image would run, with a folder in place of its file system. */
final class Container {
  private final Path root;
  private final List<String> args = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private boolean readsEnvironment;

  Container(Path folder) throws IOException {
    root = Files.createTempDirectory(folder, "container");
    Files.createDirectories(root.resolve("var/lib/tachline"));
  }

  void addArgument(String argument) {
    args.add(underRoot(argument));
  }

  void setVariable(String name, String value) {
    environment.put(name, value);
  }

  void write(String path, String text) throws IOException {
    Path file = root.resolve(path.substring(1));
    Files.createDirectories(file.getParent());
    Files.writeString(file, underRoot(text));
    readsEnvironment |= text.matches("(?s).*\\$\\{(?!file:).*");
  }

  String command() {
    return args.get(0);
  }

  String option(String name) {
    return args.get(indexOf(name)).substring(name.length() + 1);
  }

  /** Changes an option that the container has, as is needed to stay on this machine. */
  Container with(String name, Object value) {
    args.set(indexOf(name), name + "=" + value);
    return this;
  }

  Container without(String name) {
    args.remove(indexOf(name));
    return this;
  }

  /** Has Tachline load the options and the configuration of {@code serve}, with no connection. */
  void assertLoads() throws IOException, InterruptedException {
    assertThat(command()).isIn("serve", "check");
    List<String> check = new ArrayList<>(List.of("check", "--offline"));
    check.addAll(args.subList(1, args.size()));
    if (readsEnvironment) {
      try (TachlineProcess process = start(check)) {
        assertThat(process.awaitExit()).as("%s: %s%s", args, process.out(), process.err()).isZero();
      }
    } else {
      assertRuns(check);
    }
  }

  /** Runs it to a successful end in this JVM, and so without its environment. */
  void run() {
    assertRuns(args);
  }

  TachlineProcess start() throws IOException {
    return start(args);
  }

  private TachlineProcess start(List<String> arguments) throws IOException {
    String options = environment.getOrDefault("JAVA_OPTS", "");
    List<String> program = new ArrayList<>(List.of((options + " -jar").strip().split(" +")));
    program.add(System.getProperty("tachline.jar"));
    return TachlineProcess.java(root, environment, program, arguments.toArray(String[]::new));
  }

  private static void assertRuns(List<String> arguments) {
    CommandRun run = CommandRun.of(arguments.toArray());
    assertThat(run.exitCode()).as("%s: %s%s", arguments, run.out(), run.err()).isZero();
  }

  private int indexOf(String option) {
    List<String> found = args.stream().filter(each -> each.startsWith(option + "=")).toList();
    assertThat(found).as("%s in %s", option, args).hasSize(1);
    return args.indexOf(found.get(0));
  }

  private String underRoot(String text) {
    return text.replaceAll(
        "(?<=[=: ])(?=/(etc|var|demo)/)", Matcher.quoteReplacement(root.toString()));
  }
}
