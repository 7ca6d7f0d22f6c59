package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.google.FakeStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to {@code --to bigquery://}. */
class BigQueryLoadTest {
    private static final String DATASET = "bigquery://p/d";
    private static final String STAGED = DATASET + "?staging=gs://lake/tmp";
    private static final String EXTERNAL = STAGED + "&external=true";

    @TempDir
    Path folder;

    @AutoClose
    final FakeStorage storage = new FakeStorage();

    @AutoClose
    FakeBigQuery bigQuery;

    private Decant decant;
    private String to = DATASET;
    private int files;

    @BeforeEach
    void start(@TempDir Path loads) {
        bigQuery = new FakeBigQuery(loads, storage.objects::get);
        decant = bigQuery.serving(Decant.in(folder)).withEnv("STORAGE_EMULATOR_HOST", storage.url());
    }

    private Decant.Result load(String csv, String... options) {
        decant.write(++files + ".csv", csv);
        return loadFile(files + ".csv", options);
    }

    private Decant.Result loadFile(String file, String... options) {
        return decant.run(Stream.concat(Stream.of("load", "t", file, "--to", to), Stream.of(options))
                .toArray(String[]::new));
    }

    private List<String> rows(String query) {
        return decant.output("sql", query, "--engine", DATASET).lines().skip(1).toList();
    }

    private List<String> columns() {
        return bigQuery.table("d.t")
                .at("/schema/fields")
                .valueStream()
                .map(field ->
                        field.get("name").asText() + " " + field.get("type").asText())
                .toList();
    }

    @Test
    void createsTheDatasetInItsLocationAndKeepsToIt() {
        to = DATASET + "?location=EU";
        load("a\n1\n").succeeded();
        assertThat(rows("SELECT a FROM t")).containsExactly("1");
        to = DATASET + "?location=US";
        load("a\n2\n").failed(2, "the dataset is in EU, not in US");
    }

    @Test
    void refusesAWrongAddress() {
        for (String address :
                List.of("bigquery://p", "bigquery://p/a-b", DATASET + "?locaton=EU", DATASET + "?external=true")) {
            to = address;
            load("a\n1\n").failed(2);
        }
        assertThat(bigQuery.requests()).isEmpty();
    }

    @Test
    void aRerunWithNothingNewStartsNoJob() {
        load("a\n1\n").succeeded();
        bigQuery.requests().clear();
        loadFile("1.csv").succeeded();
        assertThat(bigQuery.requests()).allMatch(request -> request.verb().equals("GET"));
    }

    @Test
    void everyTypeKeepsItsEdgeValues() {
        String query = """
                SELECT * FROM (VALUES
                (true, 9223372036854775807, 'nan'::DOUBLE, 99999999999999999999999999999.999999999::DECIMAL(38,9),
                  '0.12345678901234567890123456789'::DECIMAL(30,29), DATE '0001-01-01', TIMESTAMP '9999-12-31 23:59:59.999999',
                  TIMESTAMPTZ '1969-12-31 23:59:59.000001+00', e'`a''\\n"😀', '{"a":[1,null]}'::JSON, TIME '01:02:03.5', '\\x00\\xFF'::BLOB),
                (false, -9223372036854775807 - 1, 5e-324, -0.000000001, NULL, DATE '9999-12-31', TIMESTAMP '0001-01-01',
                  TIMESTAMPTZ '0001-01-01 00:00:00+00', '', '"x"', NULL, ''),
                (NULL, NULL, '-inf'::DOUBLE, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                ) v(b, i, f, n, big, d, dt, ts, s, j, tm, bytes)""";
        decant.output("sql", query, "--out", "edges.parquet");
        loadFile("edges.parquet", "--checks", "unique=i").succeeded();
        assertThat(String.join(", ", columns()))
                .isEqualTo("b BOOLEAN, i INTEGER, f FLOAT, n NUMERIC, big BIGNUMERIC, d DATE, dt DATETIME,"
                        + " ts TIMESTAMP, s STRING, j STRING, tm TIME, bytes BYTES");
        assertThat(decant.output("sql", "SELECT * FROM t ORDER BY i DESC", "--engine", DATASET))
                .isEqualTo(decant.output("sql", query));
    }

    @Test
    void jsonKeepsEveryDigit() {
        String json = "{\"b\":67.174118,\"a\":0.12345678901234567890123}";
        decant.write("a.jsonl", "{\"j\":" + json + "}\n");

        loadFile("a.jsonl", "--types", "j=json", "--checks", "unique=j").succeeded();

        assertThat(rows("SELECT j FROM t")).containsExactly('"' + json.replace("\"", "\"\"") + '"');
    }

    @Test
    void aColumnOfBigQuerysOwnJsonStaysAndRefusesWhatItWouldChange() throws IOException {
        bigQuery.createTable("d", "t", """
                {"labels": {"made_by": "decant"}, "schema": {"fields": [{"name": "j", "type": "JSON"}]}}""");
        decant.write("a.jsonl", "{\"j\":{\"n\":1.5}}\n");
        decant.write("b.jsonl", "{\"j\":{\"n\":2.5}}\n");
        decant.write("c.jsonl", "{\"j\":{\"n\":67.174118}}\n");
        loadFile("a.jsonl", "--types", "j=json", "--rebuild").succeeded();
        loadFile("b.jsonl", "--types", "j=json").succeeded();
        assertThat(columns()).containsExactly("j JSON");

        loadFile("c.jsonl", "--types", "j=json").failed(1, "67.174118", "--types COLUMN=text");
        loadFile("*.jsonl", "--types", "j=text", "--rebuild").succeeded();

        assertThat(rows("SELECT JSON_VALUE(j, '$.n') FROM t ORDER BY 1")).containsExactly("1.5", "2.5", "67.174118");
    }

    @Test
    void typesThatBigQueryLacksLoseNothing() {
        String query = "SELECT 1::INT AS i, 18446744073709551615::UBIGINT AS u, [{'a': 1}] AS l,"
                + " TIMESTAMP_NS '2020-01-01 00:00:00.123456789' AS ns";
        decant.write(
                "decant.yaml",
                "tables:\n  t: {to: '" + DATASET + "', checks: {not-null: [l]}, sql: \"" + query + "\"}\n");
        decant.output("run");
        assertThat(rows("SELECT i, CAST(u AS STRING), l[OFFSET(0)].a, ns FROM t"))
                .containsExactly("1,18446744073709551615,1,2020-01-01 00:00:00.123456789");
    }

    @Test
    void listsAreRepeatedUntilThatWouldChangeOne() {
        decant.write("a.jsonl", """
                {"id":1,"tags":[],"items":[{"n":1,"on":"2024-01-31"},{"n":2}],"grid":[[1]],"gaps":[1,null]}""");
        decant.write("b.jsonl", """
                {"id":2,"tags":["x"],"items":[{"n":0.5,"on":"2024-01-31 10:00:00","box":{"w":3}}],"grid":[],"gaps":[]}""");
        decant.write("c.jsonl", "{\"id\":3,\"tags\":null,\"items\":[],\"grid\":[],\"gaps\":[]}");
        loadFile("a.jsonl").succeeded();
        loadFile("b.jsonl", "--checks", "unique=items").succeeded();

        assertThat(columns())
                .containsExactly("id INTEGER", "tags STRING", "items RECORD", "grid STRING", "gaps STRING");
        assertThat(rows("SELECT ARRAY_LENGTH(tags), grid, gaps FROM t ORDER BY id"))
                .containsExactly("0,[[1]],\"[1,null]\"", "1,[],[]");
        assertThat(rows("SELECT i.n, CAST(i.`on` AS STRING), i.box.w FROM t, UNNEST(items) AS i ORDER BY 1"))
                .containsExactly("0.5,2024-01-31 10:00:00,3", "1.0,2024-01-31 00:00:00,", "2.0,,");

        assertThat(loadFile("c.jsonl").succeeded().err()).contains("column tags becomes a STRING of JSON");
        assertThat(rows("SELECT id, tags FROM t ORDER BY id")).containsExactly("1,[]", "2,\"[\"\"x\"\"]\"", "3,");
    }

    @Test
    void aListIsNotWidenedAtTheCostOfADigit() {
        decant.write("a.jsonl", "{\"v\":[{\"n\":9007199254740993}]}");
        decant.write("b.jsonl", "{\"v\":[{\"n\":0.5}]}");
        loadFile("a.jsonl").succeeded();

        loadFile("b.jsonl").failed(1, "9007199254740993");
    }

    @Test
    void theUsersOwnArraysAndRecordsAreFilled() throws IOException {
        bigQuery.createTable("d", "t", """
                {"schema": {"fields": [{"name": "tags", "type": "STRING", "mode": "REPEATED"},
                {"name": "shop", "type": "RECORD", "fields": [{"name": "since", "type": "DATETIME"}]}]}}""");
        decant.write("a.jsonl", "{\"tags\":[\"x\"],\"shop\":{\"since\":\"2024-01-31 10:00:00\"}}");
        decant.write("b.jsonl", "{\"tags\":[null]}");
        decant.write("c.jsonl", "{\"shop\":{\"city\":\"Oslo\"}}");
        loadFile("a.jsonl").succeeded();

        loadFile("b.jsonl").failed(1, "tags", "null");
        loadFile("c.jsonl").failed(1, "shop", "city");
        assertThat(rows("SELECT tags[OFFSET(0)], CAST(shop.since AS STRING) FROM t"))
                .containsExactly("x,2024-01-31 10:00:00");
    }

    @Test
    void namesThatBigQueryRefusesAreChangedAlikeInEveryRun() {
        String header = "_table_x,select,2020,año,a`b; DROP," + "x".repeat(400) + "\n";
        assertThat(load(header + "1,2,3,4,5,6\n").succeeded().err()).contains("BigQuery refuses the name _table_x");
        assertThat(load(header + "7,8,9,10,11,12\n").succeeded().err()).isEmpty();
        assertThat(rows("SELECT * FROM t ORDER BY `select`")).containsExactly("1,2,3,4,5,6", "7,8,9,10,11,12");
    }

    @Test
    void columnsAreAddedFilledAndWidened() {
        load("id,later,day\n1,,2024-01-01\n").succeeded();
        String created = bigQuery.table("d.t").get("creationTime").asText();
        load("id,extra\n2,x\n", "--allow-drift").succeeded();
        assertThat(bigQuery.table("d.t").get("creationTime").asText()).isEqualTo(created);
        load("id,later,day\n2.5,7,2024-01-02 03:04:05\n").succeeded();
        assertThat(columns()).containsExactly("id FLOAT", "later INTEGER", "day DATETIME", "extra STRING");
        assertThat(rows("SELECT id, later, CAST(day AS STRING), extra FROM t ORDER BY id"))
                .containsExactly("1.0,,2024-01-01 00:00:00,", "2.0,,,x", "2.5,7,2024-01-02 03:04:05,");
    }

    @Test
    void partitionsAndClustersAndChangesItsMind() {
        load("at,city,f\n2024-01-01 10:00:00,Oslo,1.5\n", "--partition", "month(at)", "--cluster", "city")
                .succeeded();
        assertThat(bigQuery.table("d.t").get("timePartitioning")).hasToString("{\"field\":\"at\",\"type\":\"MONTH\"}");
        assertThat(bigQuery.table("d.t").at("/clustering/fields")).hasToString("[\"city\"]");
        loadFile("1.csv", "--partition", "city", "--cluster", "at").succeeded();
        assertThat(bigQuery.table("d.t").has("timePartitioning")).isFalse();
        assertThat(bigQuery.table("d.t").at("/clustering/fields")).hasToString("[\"city\",\"at\"]");
        loadFile("1.csv", "--cluster", "f").failed(2, "cannot cluster by column f");
        assertThat(rows("SELECT city FROM t")).containsExactly("Oslo");
    }

    @Test
    void rejectsFollowTheirInput() {
        String[] options = {"--mode", "sync", "--max-rejects", "1"};
        loadFile(
                        decant.write("it's `a`\\.csv", "a,b\n1,2\n3,4\n5\n")
                                .getParent()
                                .toString(),
                        options)
                .succeeded();
        assertThat(rows("SELECT input, line, raw FROM t__rejects")).containsExactly("it's `a`\\.csv,4,5");
        loadFile(decant.write("it's `a`\\.csv", "a,b\n5,6\n").getParent().toString(), options)
                .succeeded();
        assertThat(rows("SELECT COUNT(*), (SELECT SUM(a) FROM t) FROM t__rejects"))
                .containsExactly("0,5");
    }

    @Test
    void aTableThatTheUserMadeKeepsItsTypesRowsAndDefaults() throws IOException {
        bigQuery.createTable("d", "t", """
                {"description": "mine", "schema": {"fields": [
                {"name": "Zip", "type": "STRING", "mode": "REQUIRED"}, {"name": "n", "type": "INTEGER"},
                {"name": "price", "type": "NUMERIC", "precision": "5", "scale": "2"}, {"name": "seen", "type": "TIMESTAMP"},
                {"name": "origin", "type": "STRING", "defaultValueExpression": "'default'"},
                {"name": "tags", "type": "STRING", "mode": "REPEATED"}]}}""");
        bigQuery.execute("INSERT INTO `p.d.t` (`Zip`) SELECT 'own'");
        load("zip,n,price,seen,new\n1.50,1,2.5,2024-01-01 10:00:00Z,x\n").succeeded();
        loadFile("1.csv").succeeded();
        assertThat(rows("SELECT Zip, n, CAST(price AS STRING), STRING(seen), origin, `new` FROM t ORDER BY 1"))
                .containsExactly("1.50,1,2.5,2024-01-01 10:00:00+00,default,x", "own,,,,default,");
        load("zip,n\na,1.5\n").failed(1, "1.5");
        load("zip,price\na,1.255\n").failed(1, "1.255");
        load("n\n1\n").failed(1, "Zip");
        loadFile("1.csv", "--jq", ".").failed(2, "--rebuild");
        load("zip\nonly\n", "--mode", "replace").succeeded();
        assertThat(rows("SELECT Zip FROM t")).containsExactly("only");
        assertThat(bigQuery.table("d.t").get("description").asText()).isEqualTo("mine");
    }

    @Test
    void aMergeLeavesAloneTheColumnsThatItDoesNotBring() throws IOException {
        bigQuery.createTable("d", "t", """
                {"schema": {"fields": [{"name": "k", "type": "STRING"}, {"name": "n", "type": "INTEGER"},
                {"name": "Note", "type": "STRING"}, {"name": "origin", "type": "STRING", "defaultValueExpression": "'new'"}]}}""");
        bigQuery.execute("INSERT INTO `p.d.t` SELECT 'a', CAST(1 AS INT64), 'mine', 'old'");
        load("k,n\na,2\nb,3\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(rows("SELECT * FROM t ORDER BY k")).containsExactly("a,2,mine,old", "b,3,,new");
        load("k,note,more\na,,x\n", "--mode", "merge", "--key", "k", "--checks", "not-null=n", "--checks", "unique=k")
                .succeeded();
        load("k\nb\nc\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(rows("SELECT k, n, NULLIF(Note, ''), origin, more FROM t ORDER BY k"))
                .containsExactly("a,2,,old,x", "b,3,,new,", "c,,,new,");
        decant.run("drop", "t", "--to", to).failed(2, "did not make");
    }

    @Test
    void aMergeLeavesAloneAColumnThatTheUserAdded() throws IOException {
        load("k,n\nb,1\n", "--mode", "merge", "--key", "k").succeeded();
        bigQuery.addTextColumn("d.t", "note");
        bigQuery.execute("INSERT INTO `p.d.t` SELECT 'a', CAST(1 AS INT64), 'mine'");
        load("k,n\na,2\nb,3\n", "--mode", "merge", "--key", "k").succeeded();
        load("k,n\na,2.5\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(rows("SELECT k, n, note FROM t ORDER BY k")).containsExactly("a,2.5,mine", "b,3.0,");
    }

    @Test
    void dropRemovesRowsRejectsRecordAndFiles() {
        for (String address : List.of(DATASET, EXTERNAL)) {
            to = address;
            load("a,b\n1,2\n3,4\n5\n", "--max-rejects", "1").succeeded();
            assertThat(bigQuery.tableNames()).hasSize(3);
            decant.output("drop", "t", "--to", to);
            assertThat(bigQuery.tableNames()).isEmpty();
            assertThat(storage.objects).isEmpty();
            decant.run("drop", "t", "--to", to).failed(2, "no table t");
        }
    }

    @Test
    void aDroppedTableIsLoadedAgainAndADroppedRecordIsNoticed() throws IOException {
        load("a\n1\n").succeeded();
        bigQuery.execute("DROP TABLE IF EXISTS `p.d.t`");
        loadFile("1.csv").succeeded();
        bigQuery.execute("DROP TABLE IF EXISTS `p.d._decant_loads_t`");
        loadFile("1.csv").failed(2, "the record of its loads (_decant_loads) is gone");
        loadFile("1.csv", "--rebuild").succeeded();
        assertThat(rows("SELECT a FROM t")).containsExactly("1");

        bigQuery.execute("DROP TABLE IF EXISTS `p.d.t`");
        bigQuery.createTable("d", "t", "{\"schema\": {\"fields\": [{\"name\": \"a\", \"type\": \"FLOAT\"}]}}");
        loadFile("1.csv").succeeded();
        assertThat(rows("SELECT a FROM t")).containsExactly("1.0");
    }

    @Test
    void tablesOfTwoDatasetsDoNotShareOne() {
        decant.write("a.csv", "a\n1\n");
        decant.output("load", "one.t", "a.csv", "--to", DATASET);
        decant.run("load", "two.t", "a.csv", "--to", DATASET).failed(2, "holds the table one.t");
        decant.run("drop", "two.t", "--to", DATASET).failed(2, "no table two.t");
        decant.output("load", "two.t", "a.csv", "--to", "bigquery://p");
        assertThat(rows("SELECT a FROM two.t")).containsExactly("1");
    }

    @Test
    void inputsWithoutRowsLeaveRoomForLaterOnes() {
        load("").succeeded();
        load("a\n").succeeded();
        load("a\n1\n").succeeded();
        assertThat(columns()).containsExactly("a INTEGER");
    }

    @Test
    void stagedFilesAreRemoved() {
        to = STAGED;
        load("a\n1\n").succeeded();
        assertThat(storage.requests()).isNotEmpty();
        assertThat(storage.objects).isEmpty();
        assertThat(rows("SELECT a FROM t")).containsExactly("1");
    }

    @Test
    void anExternalTableNamesTheFilesOfItsCommits() {
        to = EXTERNAL;
        load("id,año,at\n1,x,2024-01-01 10:00:00\n").succeeded();
        load("id,more\n2,y\n", "--allow-drift", "--checks", "unique=id").succeeded();
        assertThat(bigQuery.table("d.t").get("type").asText()).isEqualTo("EXTERNAL");
        assertThat(rows("SELECT id, more FROM t ORDER BY id")).containsExactly("1,", "2,y");
        load("id\n2.5\n").failed(2, "cannot become double");
        load("id\n2\n", "--cluster", "id").failed(2, "neither --partition nor --cluster");
        assertThat(storage.objects).hasSize(2);

        load("id\n3\n", "--mode", "replace", "--allow-drift").succeeded();
        assertThat(rows("SELECT * FROM t")).containsExactly("3");
        assertThat(storage.objects.keySet()).singleElement().asString().startsWith("gs://lake/tmp/d/t/part-00000-");

        to = DATASET;
        load("id\n4\n").failed(2, "it is an external table");
        load("id\n4\n", "--rebuild").succeeded();
        assertThat(rows("SELECT * FROM t")).containsExactly("4");
    }
}
