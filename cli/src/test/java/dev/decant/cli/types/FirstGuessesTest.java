package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people type before they have read the manual either works, or is answered with what does. */
class FirstGuessesTest {
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("sales.csv", "id,city\n1,Rome\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            query x                             | 2 | did you mean sql?
            ls                                  | 2 | did you mean status?
            sales.csv                           | 2 | decant inspect sales.csv
            cat sales.csv --sep ;               | 2 | did you mean --delimiter?
            cat sales.csv -n 1                  | 2 | did you mean --limit?
            cat sales.csv -limit 1              | 2 | did you mean --limit?
            cat sales.csv --to a.json           | 2 | did you mean --out?
            cat sales.csv --jq {id} --jq {city} | 2 | --jq is given more than once
            cat sales.csv --header=false        | 2 | --no-header
            cat sales.csv —limit 1              | 3 | two plain hyphens
            cat sales.csv -z                    | 2 | hint: see decant cat --help
            cat sales.csv --limit ten           | 2 | --limit takes a whole number, not 'ten'
            cat sales.csv --params city         | 2 | --params takes NAME=VALUE
            load t sales.csv --max_bad_records=5 | 2 | did you mean --max-rejects?
            load t sales.csv --mode upsert      | 2 | did you mean merge?
            load t sales.csv --mode other       | 2 | once, sync, append, replace or merge
            load t sales.csv --dry-run          | 2 | an option of decant run
            load sales.csv                      | 2 | decant load sales sales.csv
            sql                                 | 2 | decant sql QUERY [INPUT...]
            sql sales.csv                       | 2 | as in 'FROM input' sales.csv
            sql sales                           | 2 | write 'FROM sales'
            sql .tables                         | 2 | SHOW ALL TABLES
            sql --sql-file q.sql                | 2 | $(cat FILE)
            cat sales.csv --out a.csv --out b.csv | 2 | --out is given more than once
            load t sales.csv --jq-file a --jq-file b | 2 | --jq-file is given more than once
            cloud cluster lst x                 | 2 | ACTION takes create, list or delete
            status a b                          | 2 | 'b' is one argument too many
            cat sale.csv                        | 3 | did you mean sales.csv?
            cat sales                           | 3 | did you mean sales.csv?
            cat sales2.csv                      | 3 | check the path
            cat www.example.org/a.csv           | 3 | https://
            init my-project                     | 2 | decant init -C my-project
            """)
    void aWrongGuessIsAnswered(String command, int exitCode, String answer) {
        decant.run(command.split(" ")).failed(exitCode, answer);
    }

    @Test
    void theFirstFileOfAGlobIsNotTakenForTheTable() {
        decant.write("more.csv", "id,city\n2,Oslo\n");

        decant.run("load", "more.csv", "sales.csv").failed(2, "'more.csv' is a file");

        assertThat(decant.files()).containsExactly("more.csv", "sales.csv");
    }

    @Test
    void aQueryWrittenAsForAnotherToolIsAnswered() {
        decant.write("top.sql", "-- The answer\nSELECT 42 AS n;\n");
        decant.run("sql", "top.sql").failed(2, "decant sql \"$(cat top.sql)\"");
        assertThat(decant.rows("-- The answer\nSELECT 42 AS n;")).containsExactly("42");
        decant.run("sql", "SELECT id FROM `my-project.shop.sales`").failed(2, "--dialect bigquery");
        decant.run("sql", "SELECT id FROM sales-01.csv").failed(2, "name sales-01.csv after the query");
        decant.run("sql", "FROM input WHERE city = \"Rome\"", "sales.csv").failed(2, "write text as 'Rome'");
        decant.run("sql", "SELECT \"citty\" FROM input", "sales.csv").failed(2, "city");
    }

    @Test
    void aTableIsToldFromAFile() {
        decant.output("load", "shops", "sales.csv");
        decant.run("cat", "shops").failed(3, "decant sql 'FROM shops'");
    }

    @Test
    void aHeaderMayBeWrittenAsForCurl() {
        try (TestWebServer web = TestWebServer.start()) {
            String url = web.on("/a.csv", request -> Reply.of(200, "key\n" + request.header("X-Key") + "\n"));
            assertThat(decant.output("cat", url, "--headers", "X-Key: YQ==")).isEqualTo("key\nYQ==\n");
            assertThat(decant.output("cat", url, "--headers", "X-Key=a: b")).isEqualTo("key\na: b\n");
        }
        assertThat(decant.run("cat", "sales.csv", "--headers", "Bearer secret")
                        .failed(2, "NAME=VALUE")
                        .err())
                .doesNotContain("secret");
    }

    @Test
    void anotherToolsKeyIsAnswered() {
        decant.write("decant.yaml", "tables:\n  t: {source: sales.csv, primary_key: id, mode: upsert}\n");
        decant.run("run").failed(2, "did you mean 'from'?", "did you mean 'key'?", "did you mean merge?");
    }

    @Test
    void aProjectsSlipsAreAnswered() {
        decant.write("decant.yaml", "tables:\n  t: {from: sales.csv, header: false}\n");
        decant.run("run").failed(2, "no-header: true");

        decant.write("decant.yaml", "tables:\n  t: {from: sale.csv}\n  u: {from: $HOME/a.csv}\n");
        decant.run("run").failed(3, "did you mean sales.csv?", "${env.NAME}");

        decant.write("data/a.csv", "");
        decant.run("run", "-C", "data").failed(2, "the project above it");
        decant.run("load", "t", "sales.csv", "--to", "my.duckdb").failed(2, "names a file");
    }

    @Test
    void columnsMayBeAMapOfTypes() {
        decant.write("decant.yaml", "tables:\n  t: {from: sales.csv, columns: {city: text, id: double}}\n");
        decant.output("run");
        assertThat(decant.rows("FROM t")).containsExactly("Rome,1.0");
    }

    @Test
    void initTakesItsFolderAfterTheExample() {
        decant.output("init", "boba", "my shops");
        assertThat(decant.files()).contains("my shops/decant.yaml");
    }
}
