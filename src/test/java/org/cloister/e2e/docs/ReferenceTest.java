package org.cloister.e2e.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.cloister.cli.internal.shell.Exit;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code docs/cli.md} has every command, argument, option and exit code, and no other. */
class ReferenceTest {
    private final Reference reference = new Reference();

    @Test
    void eachRowIsOfACommand() {
        assertThat(reference.rows).allSatisfy(row -> {
            assertThat(row.synopsis().command().subcommands()).isEmpty();
            assertThat(row.synopsis().mistakes()).isEmpty();
        });
    }

    @Test
    void eachCommandHasRowsWithItsArgumentsAndOptions() {
        for (CommandSpec command : Quotation.allCommands()) {
            List<Quotation> forms = reference.rowsOf(command).stream()
                    .map(Reference.Row::synopsis)
                    .toList();
            String name = command.qualifiedName();
            assertThat(forms).as(name).isNotEmpty();

            String synopses = forms.stream().map(Quotation::rest).collect(joining(" "));
            command.positionalParameters()
                    .forEach(argument -> assertThat(synopses).as(name).contains(argument.paramLabel()));
            assertThat(forms.stream()
                            .flatMap(form -> form.options().stream())
                            .map(option -> command.optionsMap().get(option).longestName())
                            .distinct())
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(
                            ownOptions(command).map(OptionSpec::longestName).toList());
        }
    }

    @Test
    void theOptionsOfEveryCommandHaveTheirTable() {
        assertThat(reference.page.rowsUnder("Option").stream()
                        .flatMap(row -> Page.code(row.getFirst()).stream())
                        .map(option -> option.split(" ")[0]))
                .containsExactlyInAnyOrderElementsOf(Quotation.ROOT.optionsMap().keySet());
    }

    @Test
    void anOptionWithSeveralNamesHasThemAllOnThePage() {
        assertThat(Page.code(reference.page.document()))
                .containsAll(Quotation.allCommands().stream()
                        .flatMap(ReferenceTest::ownOptions)
                        .filter(option -> option.names().length > 1)
                        .flatMap(option -> Stream.of(option.names()))
                        .toList());
    }

    @Test
    void theExitCodesAreThoseOfTheTable() {
        assertThat(reference.page.rowsUnder("Exit").stream().map(row -> Integer.valueOf(Page.text(row.getFirst()))))
                .containsExactlyElementsOf(
                        Stream.of(Exit.values()).map(Exit::code).toList());
    }

    private static Stream<OptionSpec> ownOptions(CommandSpec command) {
        return command.options().stream().filter(option -> !option.inherited());
    }
}
