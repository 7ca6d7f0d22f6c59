package dev.decant.cli.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.PseudoTerminal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell, in a process of its own on a real terminal. */
class SqlShellTest {
    private static final String PROMPT = "sql> ";
    private static final String UP = "\u001bOA";
    private static final String CTRL_C = "\u0003";
    private static final String CTRL_D = "\u0004";

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder)
                .withEnv("XDG_STATE_HOME", folder.resolve("state").toString());
        decant.withStdin("station,order\nÁvila,1\n").output("load", "city.journeys", "-");
    }

    @Test
    void aSession() throws Exception {
        try (PseudoTerminal shell = open()) {
            takesSeveralLinesAndStatements(shell);
            completesTablesAndColumns(shell);
            seesEachCommitAndKeepsItsOwnDefinitions(shell);
            stopsOnlyTheQuery(shell);
            ask(shell, "SELECT 'last' || '!!\\n' AS words;");
            assertThat(shell.type(CTRL_D).exitCode()).isZero();
        }
        try (PseudoTerminal shell = open()) {
            assertThat(ask(shell, UP)).contains("last!!\\n");
            assertThat(shell.type("exit\r").exitCode()).isZero();
        }
    }

    @Test
    void withoutATerminalAQueryIsNeeded() {
        decant.withStdin("SELECT 1;").run("sql").failed(2, "the shell needs a terminal", "decant sql QUERY");
    }

    private static void takesSeveralLinesAndStatements(PseudoTerminal shell) throws Exception {
        shell.type("SELECT length('a;\r").until("...> ");
        assertThat(ask(shell, "é') * 111 AS n; SELECT 20 + 22 AS m; -- done")).contains("444\n", "42\n");
        assertThat(ask(shell, "FROM nowhere; SELECT 50 + 5;"))
                .contains("error: there is no table nowhere")
                .doesNotContain("55");
        assertThat(ask(shell, "DELETE FROM city.journeys;")).contains("only reads");
        assertThat(ask(shell, ".tables")).contains("SHOW ALL TABLES;");
    }

    private static void completesTablesAndColumns(PseudoTerminal shell) throws Exception {
        assertThat(ask(shell, "FROM cit\t AS j SELECT upper(sta\t), j.ord\t + ord\t + 75;"))
                .contains("ÁVILA", "77\n");
    }

    private void seesEachCommitAndKeepsItsOwnDefinitions(PseudoTerminal shell) throws Exception {
        decant.write("a.csv", "n\n301\n");
        decant.write("b.csv", "n\n302\n");
        ask(shell, "CREATE VIEW v AS SELECT sum(\"order\") * $by::INT AS total FROM city.journeys;");
        ask(shell, "CREATE VIEW a AS FROM 'a.csv'; CREATE VIEW b AS FROM 'b.csv';");
        assertThat(ask(shell, "FROM v, a, b;")).contains("1000", "301", "302");
        decant.withStdin("station,order\nLugo,2\n").output("load", "city.journeys", "-");
        assertThat(ask(shell, "FROM v;")).contains("3000\n");
        decant.output("drop", "city.journeys");
        assertThat(decant.files()).noneMatch(file -> file.endsWith(".parquet"));
        assertThat(ask(shell, "FROM city.journeys;")).contains("there is no table journeys");
        assertThat(ask(shell, "ATTACH ':memory:' AS other; USE other;")).contains("cannot change its database");
    }

    private static void stopsOnlyTheQuery(PseudoTerminal shell) throws Exception {
        // The first statement's answer shows that the editor has handed the terminal over.
        shell.type("SELECT 1; SELECT max(hash(i)) FROM range(10000000000000) t(i);\r")
                .until("1 row in");
        shell.type(CTRL_C).until("Stopped");
        shell.until(PROMPT);
        shell.type("SELECT 'never").until("never");
        shell.type(CTRL_C).until(PROMPT);
        assertThat(ask(shell, "FROM a;")).contains("301");
    }

    private PseudoTerminal open() throws Exception {
        PseudoTerminal shell =
                new PseudoTerminal(decant.process(List.of("-Ddecant.terminals=012"), "sql", "--var", "by=1000"));
        shell.until(PROMPT);
        return shell;
    }

    private static String ask(PseudoTerminal shell, String keys) throws Exception {
        // A slow statement shows its progress, and the prompt then takes over that line.
        return shell.type(keys + "\r").until("\n") + shell.until(PROMPT);
    }
}
