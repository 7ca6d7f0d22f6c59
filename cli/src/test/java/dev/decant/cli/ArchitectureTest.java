package dev.decant.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Maven keeps the modules in order; these rules do the same for the packages inside them. */
class ArchitectureTest {
    private static final Pattern NOT_PRODUCT = Pattern.compile(".*/(test-classes|test/dev|dev/decant/bench)/.*");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.matches(NOT_PRODUCT))
            .importPackages("dev.decant");

    /** In the order that data moves through them. */
    private static final List<String> STAGES =
            List.of("source", "unpack", "decode", "format", "typing", "stage", "warehouse", "load", "project", "cli");

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.decant.(*)..").should().beFreeOfCycles().check(PRODUCT);
        slices().matching("dev.decant.typing.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noStageKnowsALaterOne() {
        for (int stage = 0; stage < STAGES.size() - 1; stage++) {
            String[] later = STAGES.stream()
                    .skip(stage + 1)
                    .map(name -> "dev.decant." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("dev.decant." + STAGES.get(stage) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(PRODUCT);
        }
    }

    @Test
    void connectorsAreFoundBySchemeAndNeverNamed() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.decant.connectors..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.decant.connectors..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineTouchesTheProcess() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.decant.cli..")
                // It is the program of a process of its own.
                .and()
                .doNotHaveSimpleName("QueryWorker")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "in")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .allMatch(found -> found.isAnnotatedWith(NullMarked.class));
    }
}
