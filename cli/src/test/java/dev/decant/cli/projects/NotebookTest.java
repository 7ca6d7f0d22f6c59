package dev.decant.cli.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

class NotebookTest extends CommandTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path tools;

    @Test
    void aNewNotebookDrawsEachTableAndItsCellsKeepTypes() throws Exception {
        decant.write("prices.csv", "label\n$\\no{$\n\"<b>\"\"x\"\n");
        decant.write("visits.csv", "at\n2024-01-31 10:00:00\n");
        decant.output("load", "shop.order", "prices.csv");
        decant.output("load", "visits", "visits.csv");
        decant.output("notebook", "--no-launch");
        JsonNode notebook = JSON.readTree(folder.resolve("notebook.ipynb").toFile());
        try (InputStream in = getClass().getResourceAsStream("/notebook/types.py")) {
            String[] sources = new String(in.readAllBytes(), UTF_8).split("# cell\n");
            for (int index = 1; index < sources.length; index++) {
                ((ArrayNode) notebook.get("cells"))
                        .addObject()
                        .put("cell_type", "code")
                        .put("id", "test-" + index)
                        .put("source", sources[index])
                        .putNull("execution_count")
                        .setAll(JSON.readValue("{\"metadata\": {}, \"outputs\": []}", ObjectNode.class));
            }
        }
        decant.write("notebook.ipynb", notebook.toString());

        JsonNode executed = execute();

        assertThat(executed.findValues("image/png")).hasSize(2);
        assertThat(executed.findValues("text/html").toString()).contains("&lt;b&gt;");
        assertThat(executed.findValues("text").toString()).contains("all checked", "the column endless stays text");
    }

    @Test
    void theTaxiNotebookPlotsPercentilesByHour() throws Exception {
        decant.output("init", "taxi");
        decant.output("run", "trips");
        decant.output("notebook", "--no-launch");

        JsonNode executed = execute();

        assertThat(executed.findValues("image/png")).hasSize(1);
        String median = decant.rows("""
                        SELECT floor(quantile_disc(epoch(dropoff_datetime - pickup_datetime) / 60, 0.5))::INT
                        FROM trips WHERE hour(pickup_datetime) = 0""").get(0);
        assertThat(executed.findValues("text/plain").get(0).toString())
                .contains("fiftieth", "seventy_fifth", "ninetieth")
                .containsPattern("\"0 +0 +" + median + "\\.")
                .containsPattern("\"\\d+ +22 ");
    }

    /** PySpark is a large download, so this runs only with a Python that has it, pandas and IPython. */
    @Test
    @EnabledIfEnvironmentVariable(named = "DECANT_TEST_PYSPARK", matches = ".+")
    void sparkSeesEachTableAtItsLatestCommit() throws Exception {
        decant.output("init", "taxi");
        decant.output("run", "trips");
        decant.output("notebook", "--no-launch");

        Path cells = Path.of("src/test/resources/notebook/spark.py").toAbsolutePath();

        assertThat(python(System.getenv("DECANT_TEST_PYSPARK"), "-I", cells.toString()))
                .contains("all checked");
    }

    @Test
    void tablesLentToSparkOutliveTheirCommitUntilTheSessionEnds() throws Exception {
        decant.write("old.csv", "id,opens\n1,09:30:00\n");
        decant.output("load", "shop.hours", "old.csv", "--types", "opens=time");
        decant.output("load", "plain", "old.csv", "--types", "opens=text");
        Process lender = decant.process(List.of(), "notebook", "--lend-tables").start();
        JsonNode tables;
        try (Writer requests = lender.outputWriter(UTF_8)) {
            requests.append("1\n").flush();
            tables = JSON.readTree(lender.inputReader(UTF_8).readLine()).get(2);
            decant.output("drop", "plain");
            decant.output("clean");

            assertThat(tables).extracting(table -> table.get(1).asText()).containsExactlyInAnyOrder("plain", "hours");
            for (JsonNode table : tables) {
                String files = table.get(2).asText() + "/*.parquet";
                assertThat(decant.rows("SELECT id, opens, typeof(opens) FROM read_parquet('" + files + "')"))
                        .containsExactly("1,09:30:00,VARCHAR");
            }
        }
        assertThat(lender.waitFor()).isZero();
        assertThat(Path.of(tables.get(0).get(2).asText())).doesNotExist();
    }

    @Test
    void nothingOfTheUsersIsOverwritten() {
        Path notebook = decant.write("notebook.ipynb", "mine");
        Path extension = decant.write("decant_magic.py", "# mine too");

        decant.output("notebook", "--no-launch");

        assertThat(notebook).hasContent("mine");
        assertThat(extension).hasContent("# mine too");
    }

    @Test
    void declaredTablesAreQueriedWhereTheyGoAndNoSecretIsWritten() {
        decant.write("decant.yaml", """
                tables:
                  later: {from: a.csv}
                  far: {from: a.csv, to: "bigquery://p/d"}
                  hidden: {from: a.csv, to: "bigquery://${env.PROJECT}/d"}
                """);

        decant.withEnv("PROJECT", "top-secret").output("notebook", "--no-launch");

        assertThat(folder.resolve("notebook.ipynb"))
                .content()
                .contains("needs `decant run`", "--engine 'bigquery://p/d'", "FROM `far`", "## `hidden`")
                .doesNotContain("top-secret", "FROM `hidden`");
    }

    @Test
    void jupyterIsStartedInTheProjectIfItIsInstalled() throws IOException {
        Decant withPath = decant.withEnv("PATH", tools.toString());
        assertThat(withPath.run("notebook").succeeded().err()).contains("pip install jupyterlab");

        script("jupyter-lab", "echo \"opened $PWD/$1\"");

        assertThat(withPath.run("notebook").succeeded().err()).contains(folder.getFileName() + "/notebook.ipynb");
        assertThat(withPath.run("notebook", "--no-launch").succeeded().err()).isEmpty();
    }

    /** Runs the notebook in Debian's Python, which has Debian's pandas whatever else is on PATH. */
    private JsonNode execute() throws IOException, InterruptedException {
        String nbconvert = Programs.require("/usr/bin/jupyter-nbconvert").toString();
        python(nbconvert, "--to=notebook", "--execute", "--inplace", "notebook.ipynb");
        return JSON.readTree(folder.resolve("notebook.ipynb").toFile());
    }

    /** Runs a program in the project, where the extension finds Decant, and gives what it printed. */
    private String python(String... program) throws IOException, InterruptedException {
        String command = decant.process(List.of()).command().stream()
                .map(word -> "'" + word + "'")
                .collect(joining(" "));
        Path log = tools.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(program)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .put("DECANT", script("decant", "exec " + command + " \"$@\"").toString());
        builder.environment().put("HOME", tools.toString());
        builder.environment().put("PATH", "/usr/bin:/bin");
        builder.environment().put("TZ", "Asia/Tokyo");
        assertThat(builder.start().waitFor()).as(() -> contentOf(log.toFile())).isZero();
        return contentOf(log.toFile());
    }

    private Path script(String name, String body) throws IOException {
        Path file = Files.writeString(tools.resolve(name), "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
