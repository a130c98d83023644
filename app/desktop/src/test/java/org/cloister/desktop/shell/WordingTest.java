package org.cloister.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            It is damaged. Run `cloister check --repair`.            | It is damaged. Use “Check and repair”.
            `cloister passwd` raises them.                           | “Change password” raises them.
            Still open: /a.txt. Close it, or lock with --force.      | Still open: /a.txt. Close it.
            Open it with its password (--password-file or --owner).  | Open it with its password.
            Only its password opens. Give it with --password-file.   | Only its password opens.
            If you know why, run `cloister forget` on it.            | If you know why, run `cloister forget` on it.
            /$1 --draft.txt is damaged.                              | /$1 --draft.txt is damaged.
            """)
    void namesButtonsInPlaceOfCommands(String forTerminal, String forWindow) {
        assertThat(Wording.forWindow(forTerminal)).isEqualTo(forWindow);
    }
}
