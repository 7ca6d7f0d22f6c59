package dev.decant.cli.projects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code decant.yaml} is read. */
class ProjectFileTest {
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("a.csv", "id,name\n1,one\n2,no\n");
    }

    @Test
    void reportsEveryMistakeAtOnceWithItsLineAndLoadsNothing() {
        decant.write("decant.yaml", """
                vars: {folder: data}
                tables:
                  sound: {from: a.csv}
                  first:
                    from: ${fodler}/a.csv
                    colums: [id]
                    mode: often
                  second:
                    from: a.csv
                    from: b.csv
                    jq: '.id |'
                    checks: {uniq: [id]}
                notifi: []
                """);

        String errors = decant.run("run")
                .failed(
                        2,
                        "did you mean ${folder}?",
                        "did you mean 'columns'?",
                        "first on line 9",
                        "did you mean 'notify'?")
                .err();

        assertThat(errors)
                .containsSubsequence(List.of(5, 6, 7, 10, 11, 12, 13).stream()
                        .map(line -> "decant.yaml, line " + line + ",")
                        .toList());
        assertThat(decant.files()).containsExactly("a.csv", "decant.yaml");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "max_rejects: 5 | did you mean 'max-rejects'?",
                "--trim: true | did you mean 'trim'?",
                "trim: sometimes | write true or false",
                "encoding: | has no value",
                "encoding: klingon | is not an encoding",
                "mode: snyc | did you mean sync?",
                "nulls: “NA” | curly quotes",
                "sheet: Sales\u00a0 | no-break spaces",
                "max-columns: many | 'many'",
                "max-rejects: some | some",
                "partition: week(id) | week",
                "types: {id: colour} | colour",
                "decimal: dash | dash",
                "tag: [month] | choose from date, input",
                "paging: {stile: offset} | stile",
                "links: ( | regular expression",
                "jq: {id, name} | put it in quotes",
                "jq: .id + $nope | $nope",
                "jq-file: absent.jq | absent.jq",
                "sql: DELETE FROM input | not a query",
                "sql: SELECT $nope | $nope",
                "sql: SELECT '${date}' | write $date",
                "checks: {uniq: [id]} | uniq",
                "checks: {that: !flag x} | tag",
                "each: {month: []} | empty list",
                "each: {month: 12..01} | ends before it starts",
                "each: {month: ${m}} | quote a value",
                "members: *.csv | quote a value",
                "members: ${date}.csv | differs from input to input",
                "keep-lines: \"\\d\" | single quotes",
                "params: &loop {a: *loop} | holds itself"
            })
    void explainsAMistakeInOneKey(String line, String explanation) {
        decant.write("decant.yaml", "tables:\n  t:\n    from: a.csv\n    " + line + "\n");

        decant.run("run").failed(2, "decant.yaml, line 4", explanation);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | declares no tables",
                "- a.csv | takes a map",
                "table: {t: {from: a.csv}} | did you mean 'tables'?",
                "tables: [{from: a.csv}] | no dash",
                "tables: {t: a.csv} | from: data/*.csv",
                "tables: {t: {trim: true}} | from",
                "tables: {t: {from: a.csv, mode: merge}} | key",
                "tables: {t: {from: a.csv}, T: {from: a.csv}} | as well",
                "tables: {my-table: {from: a.csv}} | my_table",
                "```yaml | Markdown",
                "'tables:\n  t:\n    from:\u00a0a.csv\n    trim: true' | line 3 has a no-break space",
                "{vars: {a: '${b}', b: '${a}'}, tables: {t: {from: '${a}'}}} | circle",
                "tables: {t: {from: '-'}} | standard input",
                "'tables:\n\tt: {from: a.csv}' | not tabs"
            })
    void explainsAMistakeInTheWhole(String text, String explanation) {
        decant.write("decant.yaml", text);

        decant.run("run").failed(2, "decant.yaml", explanation);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sql: >\n      FROM range(9) -- all", "sql: FROM range(9) -- all", "sql: 'FROM range(9) -- all"})
    void aCommentDoesNotSwallowTheLinesThatYamlJoinsToIt(String start) {
        String end = start.contains("'") ? "LIMIT 1'" : "LIMIT 1";
        decant.write("decant.yaml", "tables:\n  t:\n    " + start + "\n      " + end + "\n");

        decant.run("run").failed(2, "line 3", "sql: |");
    }

    @Test
    void joinedLinesMayHoldDashesInAStringAndEndInAComment() {
        decant.write("decant.yaml", "tables:\n  t:\n    sql: >\n      SELECT '--' AS a\n      LIMIT 1 -- one\n");

        decant.run("run").succeeded();

        assertThat(decant.rows("FROM t")).containsExactly("--");
    }

    @Test
    void aVariableWithNoValueMustBeGivenOne() {
        decant.write("decant.yaml", "vars:\n  city:\ntables: {t: {sql: SELECT $city AS city}}");

        assertThat(decant.run("run").failed(2, "'city' has no value").err()).containsOnlyOnce("error:");
        decant.run("run", "--var", "city=Oslo").succeeded();

        assertThat(decant.rows("FROM t")).containsExactly("Oslo");
    }

    @Test
    void blanksInQuotesReachTheOption() {
        decant.write("b.txt", "a\tb\n1,5\t \n");
        decant.write(
                "decant.yaml",
                "tables: {t: {from: b.txt, delimiter: \"\\t\", nulls: [' '], types: {a: text, b: text}}}");

        decant.run("run").succeeded();

        assertThat(decant.rows("SELECT length(a), b IS NULL FROM t")).containsExactly("3,true");
    }

    @Test
    void takesScalarsAsWritten() {
        decant.write("no-01-1.10.csv", "id,name\n1,null\n2,~\n3,kept\n");
        decant.write("decant.yaml", """
                vars: {version: 1.10}
                tables:
                  t:
                    from: ${country}-${month}-${version}.csv
                    each: {country: [no], month: 01}
                    nulls: [null, ~]
                    tag: [country, month]
                """);

        decant.run("run").succeeded();

        assertThat(decant.rows("SELECT name, country, month FROM t")).containsExactly(",no,01", ",no,01", "kept,no,01");
    }

    @Test
    void aListItemKeepsItsCommasAndAScalarIsSplitAsTheFlagIs() {
        decant.write("b.csv", "\"city,state\",price,extra\nx,1.5,y\n");
        decant.write("decant.yaml", """
                tables:
                  listed: {from: b.csv, columns: ["city,state"]}
                  flagged:
                    from: b.csv
                    columns: price:decimal(10,2),extra
                """);

        decant.run("run").succeeded();

        assertThat(decant.rows("FROM listed, flagged")).containsExactly("x,1.50,y");
    }

    @Test
    void pathsAreRelativeToTheFile() {
        decant.write("project/data/b.json", "{\"n\": 2}");
        decant.write("project/double.jq", "{n: (.n * 2)}");
        decant.write("project/more.sql", "SELECT n + 1 AS n FROM t;");
        decant.write("project/decant.yaml", "tables: {t: {from: data, jq-file: double.jq}, m: {sql-file: more.sql}}");

        decant.run("run", "-C", "project").succeeded();

        assertThat(decant.output("-C", "project", "sql", "FROM m")).isEqualTo("n\n5\n");
    }

    @Test
    void variablesAreBoundInProgramsAndStayText() {
        String awkward = "it's \"x\"; \\(1) --";
        decant.write("decant.yaml", """
                vars: {note: plain}
                tables:
                  t: {from: a.csv, jq: '{id, by_jq: $note}', sql: 'SELECT *, $note AS by_sql FROM input'}
                """);

        decant.run("run", "--var", "note=" + awkward).succeeded();

        assertThat(decant.rows("SELECT DISTINCT by_jq = by_sql, length(by_jq) FROM t"))
                .containsExactly("true," + awkward.length());
    }

    @Test
    void aMisspeltOverrideIsNotIgnored() {
        decant.write("decant.yaml", "vars: {source: a.csv}\ntables: {t: {from: '${source}'}}");

        decant.run("run", "--var", "sourse=b.csv").failed(2, "did you mean source?");
    }

    @Test
    void anOverrideNarrowsARange() {
        decant.write("2.csv", "n\n2\n");
        decant.write("decant.yaml", "tables: {t: {from: '${part}.csv', each: {part: 1..9}}}");

        decant.run("run", "--var", "part=2").succeeded();

        assertThat(decant.rows("FROM t")).containsExactly("2");
    }

    @Test
    void tablesShareKeysThroughAnchors() {
        decant.write("decant.yaml", """
                x-shared: &shared {from: a.csv, columns: [id]}
                tables:
                  same: *shared
                  changed: {<<: *shared, columns: [name]}
                """);

        decant.run("run").succeeded();

        assertThat(decant.rows("FROM same POSITIONAL JOIN changed")).containsExactly("1,one", "2,no");
    }

    @Test
    void readsTheFileAsWindowsSavesIt() {
        String text = "tables:\r\n  t:\r\n    sql: |\r\n      SELECT 'ñ'\r\n      AS letter\r\n";
        for (byte[] bytes : List.of(("\uFEFF" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
            decant.write("decant.yaml", bytes);
            decant.run("run").succeeded();
            assertThat(decant.rows("FROM t")).containsExactly("ñ");
        }
        decant.write("decant.yaml", text.getBytes(ISO_8859_1));
        decant.run("run").failed(2, "decant.yaml", "UTF-8");
    }

    @Test
    void pointsAtInitWhenThereIsNoFile() {
        decant.run("run").failed(2, "no decant.yaml", "decant init");
    }
}
