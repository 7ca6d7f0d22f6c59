package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.terminal.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A process that passes its bound ends itself, so one that succeeds has kept it. */
class MemoryTest extends CommandTest {
    private static final String TABLES = "tables: {t: {sql: SELECT 1 AS n}}\n";

    @Test
    void theFlagWinsOverTheProjectsKey() throws IOException {
        assertThat(plan("sql", "SELECT 1")).isEmpty();
        decant.write("p/decant.yaml", "memory: 0.5GB\n" + TABLES);
        assertThat(plan("-C", "p", "run")).contains("-Xmx384m").isEqualTo(plan("jq", ".", "--memory=512m"));
        assertThat(plan("sql", "SELECT 1", "-Cp", "--memory", "1GiB")).contains("-Xmx768m");
        decant.run("-C", "p", "run").succeeded();
    }

    @Test
    void aValueThatOnlyLooksLikeTheFlagSetsNothing() throws IOException {
        assertThat(plan("jq", "-n", "--arg", "--memory", "1GB", ".")).isEmpty();
        assertThat(plan("cat", "--", "--memory", "1GB")).isEmpty();
    }

    @Test
    void aBoundAboveWhatThereIsChangesNothing() throws IOException {
        assertThat(plan("sql", "SELECT 1", "--memory", "900TB")).isEmpty();
    }

    @Test
    void aBoundThatIsTooSmallOrNoSizeIsRefused() {
        decant.run("sql", "SELECT 1", "--memory", "100MB").failed(2, "100MB is too little memory", "256MB");
        decant.run("jq", "-n", "1", "--memory", "512").failed(2, "'512' is not an amount of memory", "512MB");
        decant.write("decant.yaml", TABLES + "memory: 64MB\n");
        decant.run("run").failed(2, "decant.yaml, line 2", "64MB is too little memory");
        assertThatThrownBy(() -> plan("status")).hasMessageContaining("64MB is too little memory");
    }

    @Test
    void aMergeAndASortSpillRatherThanPassTheBound() throws IOException, InterruptedException {
        String rows = "SELECT id, md5(id::TEXT) AS code, %d AS version FROM range(1500000) ids(id)";
        String[] options = {"--mode", "merge", "--key", "id", "--cluster", "code", "--memory", "384MB"};
        decant.output("sql", rows.formatted(1), "--out", "old.csv");
        decant.output("sql", rows.formatted(2) + " WHERE id % 2 = 0", "--out", "new.csv");
        decant.load("t", "old.csv", "--mode", "merge", "--key", "id", "--cluster", "code")
                .succeeded();
        List<String> load = new ArrayList<>(List.of("load", "t", "new.csv"));
        load.addAll(List.of(options));
        launch(load.toArray(String[]::new)).succeeded();
        assertThat(decant.rows("SELECT count(*), count(DISTINCT id), sum(version) FROM t"))
                .containsExactly("1500000,1500000,2250000");
    }

    @Test
    void workThatCannotFitNamesTheOption() throws IOException, InterruptedException {
        launch("sql", "SELECT len(list(range)) FROM range(50000000)", "--memory", "256MB")
                .failed(4, "out of memory", "--memory");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aQueryThatLiftsDuckDbsLimitIsEndedAtTheBound() throws IOException, InterruptedException {
        launch("sql", "SET memory_limit = '4GB'; SELECT len(list(range)) FROM range(100000000)", "--memory", "256MB")
                .failed(1, "more than its bound of 256 MiB", "--memory");
    }

    private List<String> plan(String... arguments) throws IOException {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        return MemoryPlan.javaOptions(
                List.of(arguments),
                new Console(InputStream.nullInputStream(), nowhere, nowhere, Map.of(), folder, Console.Terminals.NONE));
    }

    /** Starts a process as the launcher would. */
    private Decant.Result launch(String... arguments) throws IOException, InterruptedException {
        List<String> options =
                new ArrayList<>(List.of("@" + Path.of("../config/jvm.options").toAbsolutePath()));
        options.addAll(plan(arguments));
        Process process = decant.process(options, arguments)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        String said = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Decant.Result(process.waitFor(), new byte[0], said);
    }
}
