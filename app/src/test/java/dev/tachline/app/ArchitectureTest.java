package dev.tachline.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of modules in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.tachline");

  @ParameterizedTest
  @CsvSource({
    "config, core",
    "schemas, core",
    "gateway, core schemas emitter",
    "topics, core schemas",
    "streams, core schemas topics",
    "sinks, core schemas"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
    List<String> usable = List.of((module + " " + allowed).split(" ", -1));
    String[] others =
        Stream.of(
                "core", "config", "schemas", "emitter", "gateway", "topics", "streams", "sinks",
                "app")
            .filter(name -> !usable.contains(name))
            .map(name -> "dev.tachline." + name + "..")
            .toArray(String[]::new);

    noClasses()
        .that()
        .resideInAPackage("dev.tachline." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(others)
        .check(MAIN);
  }

  @Test
  void coreIsPlainJava() {
    classes()
        .that()
        .resideInAPackage("dev.tachline.core..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.tachline.core..",
            "java.lang..",
            "java.util..",
            "java.math",
            "java.time..",
            "java.io",
            "java.nio",
            "java.nio.charset",
            "org.jspecify..",
            "com.datadoghq.sketch..",
            "com.dynatrace.hash4j..",
            "")
        .check(MAIN);
  }

  @Test
  void coreIsToldTheTime() {
    noClasses()
        .that()
        .resideInAPackage("dev.tachline.core..")
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(Instant.class, "now")
        .check(MAIN);
  }

  @Test
  void schemasAreFreeOfAnyKafkaClient() {
    noClasses()
        .that()
        .resideInAPackage("dev.tachline.schemas..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka..")
        .check(MAIN);
  }

  @Test
  void thePackagesOfCoreHaveNoCycle() {
    slices().matching("dev.tachline.core.(*)..").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(MAIN.stream().map(JavaClass::getPackage).distinct())
        .isNotEmpty()
        .allMatch(found -> found.isAnnotatedWith(NullMarked.class));
  }
}
