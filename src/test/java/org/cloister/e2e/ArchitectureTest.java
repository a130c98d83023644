package org.cloister.e2e;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.cloister.crypto.Cryptors;
import org.cloister.crypto.Engines;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String[] FRONTS = {"org.cloister.cli..", "org.cloister.desktop.."};
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.cloister");

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("fronts")
                .definedBy(FRONTS)
                .layer("bench")
                .definedBy("org.cloister.bench..")
                .layer("server")
                .definedBy("org.cloister.server..")
                .layer("vault")
                .definedBy("org.cloister.vault..")
                .layer("team")
                .definedBy("org.cloister.team..")
                .layer("crypto")
                .definedBy("org.cloister.crypto..")
                .whereLayer("fronts")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("bench")
                .mayOnlyBeAccessedByLayers("fronts")
                .whereLayer("server")
                .mayOnlyBeAccessedByLayers("fronts", "bench")
                .whereLayer("vault")
                .mayOnlyBeAccessedByLayers("fronts", "bench", "server")
                .whereLayer("team")
                .mayOnlyBeAccessedByLayers("fronts", "bench", "server", "vault")
                .ensureAllClassesAreContainedInArchitecture()
                .check(PRODUCT);
    }

    @Test
    void frontsUseOnlyUseCasesAndTheirValues() {
        noClasses()
                .that()
                .resideInAnyPackage(FRONTS)
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "org.cloister.vault.internal..",
                                "org.cloister.team.internal..",
                                "org.cloister.crypto.internal..",
                                "org.cryptomator..")
                        .and(resideOutsideOfPackages("..internal.usecase..", "..internal.model..")))
                .check(PRODUCT);
    }

    @Test
    void onlyFrontsPrintOrExit() {
        noClasses()
                .that()
                .resideOutsideOfPackages(FRONTS)
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(PRODUCT);
    }

    @Test
    void onlyTheWindowKnowsItsToolkit() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.cloister.desktop..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "org.cloister.desktop..")
                .check(PRODUCT);
    }

    /** The library's two factories name the classes that they make. */
    @Test
    void packagesFormNoCycle() {
        slices().matching("org.cloister.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(belongToAnyOf(Engines.class, Cryptors.class), alwaysTrue())
                .check(PRODUCT);
    }

    @Test
    void theCommandLineExportsOnlyItsEntryPoint() {
        classes()
                .that()
                .resideInAPackage("org.cloister.cli")
                .and()
                .areTopLevelClasses()
                .and()
                .arePublic()
                .should()
                .haveSimpleName("Main")
                .check(PRODUCT);
    }
}
