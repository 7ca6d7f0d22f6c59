package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestPostgres;
import dev.decant.cli.harness.TestProxy;
import dev.decant.duckdb.Sql;
import dev.decant.flow.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract, and what is particular to {@code --to postgresql://}. */
class PostgresTest extends DestinationContract {
    private final TestPostgres server = new TestPostgres();

    @AutoClose
    TestProxy proxy;

    @BeforeEach
    void start() throws IOException {
        proxy = new TestProxy(TestPostgres.port());
    }

    @Override
    String to() {
        return server.address(proxy == null ? TestPostgres.port() : proxy.port());
    }

    @Override
    Decant decant() {
        return super.decant().withEnv("PGPASSWORD", TestPostgres.PASSWORD);
    }

    @Override
    String stored(String table) throws IOException {
        Path csv = folder.resolve("stored");
        server.export(table, csv);
        return "(SELECT * EXCLUDE (_) FROM read_csv(" + Sql.files(List.of(csv))
                + ", header = true, all_varchar = true, delim = ',', quote = '\"', escape = '\"', allow_quoted_nulls = false))";
    }

    @Override
    Map<String, Fault> faults() {
        return Map.of("cut", fault(TestProxy.Fate.CUT), "unanswered", fault(TestProxy.Fate.UNANSWERED));
    }

    private Fault fault(TestProxy.Fate fate) {
        return step -> {
            AtomicInteger steps = new AtomicInteger();
            proxy.decide(sent -> steps.incrementAndGet() == step ? fate : TestProxy.Fate.PASSED);
            return () -> {
                proxy.decide(sent -> TestProxy.Fate.PASSED);
                return steps.get() >= step;
            };
        };
    }

    @Test
    void aRecordOfFormatOneLoadsOn() throws IOException {
        assertLoadsOnAfter(
                () -> assertThat(server.sql("""
                UPDATE _decant_loads SET record = regexp_replace(record, ',"details":\\{[^}]*}', '', 'g')
                WHERE record LIKE '%details%' RETURNING record""")).singleElement().asString().doesNotContain("details"));
    }

    @Test
    void aPipeWhoseCommitIsUnansweredIsKnownToHaveLanded() {
        load("a\n1\n").succeeded();
        proxy.decide(sent -> sent.contains("COMMIT\0") ? TestProxy.Fate.UNANSWERED : TestProxy.Fate.PASSED);
        decant().withStdin("a\n2\n").load("t", "-", "--to", to()).succeeded();
        assertThat(server.sql("SELECT a FROM t")).containsExactly("1", "2");
    }

    @Test
    void aKilledReplacementLeavesTheOldRows() throws IOException, InterruptedException {
        load("a\n1\n").succeeded();
        decant().write("new.csv", "a\n2\n");
        Process process = decant().process(List.of(), "load", "t", "new.csv", "--mode", "replace", "--to", to())
                .start();
        proxy.decide(sent -> {
            if (sent.contains("ON CONFLICT")) {
                process.destroyForcibly().onExit().join();
            }
            return TestProxy.Fate.PASSED;
        });
        assertThat(process.waitFor()).isEqualTo(128 + 9);
        assertThat(server.sql("SELECT a FROM t")).containsExactly("1");
        run("t", "new.csv", "--mode", "replace").succeeded();
        assertThat(server.sql("SELECT a FROM t")).containsExactly("2");
    }

    @Test
    void aUsersTableKeepsItsIndexesGrantsViewsAndDefaults() {
        server.sql("""
                CREATE TABLE t (id serial PRIMARY KEY, "Zip Code" varchar(5), n integer, price numeric, key uuid, doc jsonb);
                CREATE INDEX by_n ON t (n); GRANT SELECT ON t TO guest; CREATE VIEW v AS SELECT "Zip Code" FROM t;
                INSERT INTO t (n) VALUES (0)""");
        load("Zip Code,n,price,key,doc\n94107,1,0.30000000000000004,00000000-0000-0000-0000-000000000001,[1]\n")
                .succeeded();
        assertThat(server.sql("SELECT t::text FROM t ORDER BY id"))
                .containsExactly(
                        "(1,,0,,,)", "(2,94107,1,0.30000000000000004,00000000-0000-0000-0000-000000000001,[1])");
        load("zip_code,more\n01220,x\n", "--mode", "replace", "--allow-drift").succeeded();
        assertThat(server.sql("SELECT * FROM v")).containsExactly("01220");
        assertThat(server.sql(
                        "SELECT concat(to_regclass('by_n'), has_table_privilege('guest', 't', 'select'), more) FROM t"))
                .containsExactly("by_ntx");
        decant().run("drop", "t", "--to", to()).failed(2, "did not make");
    }

    @Test
    void aUsersTableGainsAColumnOfNullWordsAsText() {
        server.sql("CREATE TABLE t (n integer)");
        load("n,country\n1,NA\n").succeeded();
        load("n,country\nNA,ES\n").succeeded();
        assertThat(server.sql("SELECT t::text FROM t ORDER BY n")).containsExactly("(1,NA)", "(,ES)");
    }

    @Test
    void aMergeKeepsTheIdsOfAUsersRows() {
        server.sql("CREATE TABLE t (id serial, k text UNIQUE, n integer); INSERT INTO t (k, n) VALUES ('a', 1)");
        load("k,n\na,2\nb,3\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(server.sql("SELECT t::text FROM t ORDER BY id")).containsExactly("(1,a,2)", "(2,b,3)");
    }

    @Test
    void aMergeWritesOnlyTheRowsThatDiffer() {
        server.sql("""
        CREATE DOMAIN amount AS numeric;
        CREATE TABLE t (k text, n amount, doc json, code varchar(3));
        INSERT INTO t VALUES ('a', 1, '[1]', 'x'), ('b', 1, '[1]', NULL), ('c', 1, '[1]', NULL)""");
        String written = server.sql("SELECT xmin FROM t").get(0);
        load("k,n,doc,code\na,1,[1],x\nb,1,[2],\nc,,[1],\n", "--mode", "merge", "--key", "k")
                .succeeded();

        assertThat(server.sql("SELECT concat(k, n, doc, xmin = '" + written + "') FROM t ORDER BY k"))
                .containsExactly("a1[1]t", "b1[2]f", "c[1]f");
    }

    @Test
    void aLoadLeavesAloneTheColumnsThatItDoesNotBring() {
        server.sql("CREATE TABLE t (k text, n integer, note text); INSERT INTO t VALUES ('a', 1, 'mine')");
        load("k,n\na,2\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(server.sql("SELECT t::text FROM t")).containsExactly("(a,2,mine)");
        load("k,note\na,\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(server.sql("SELECT concat(n, note) FROM t")).containsExactly("2");
    }

    @Test
    void aReplacementMayChangeTheColumnsOfDecantsTable() {
        load("a,b,c\n1,x,1\n").succeeded();
        server.sql("CREATE INDEX by_a ON t (a)");
        load("a,c,d\n2,y,true\n", "--mode", "replace").succeeded();
        assertThat(server.sql("SELECT concat(to_json(t), to_regclass('by_a')) FROM t"))
                .containsExactly("{\"a\":2,\"c\":\"y\",\"d\":true}by_a");
    }

    @Test
    void aColumnThatTheUserAddsIsLeftAlone() {
        load("k,n\na,1\n", "--mode", "merge", "--key", "k").succeeded();
        server.sql("ALTER TABLE t ADD note text; UPDATE t SET note = 'mine'");
        load("k,n\na,2\n", "--mode", "merge", "--key", "k").succeeded();
        load("k,n\na,3\n", "--mode", "merge", "--key", "k").succeeded();
        assertThat(server.sql("SELECT t::text FROM t")).containsExactly("(a,3,mine)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar(3)   | abcd
            varchar(3)   | 'abc '
            char(3)      | abcd
            numeric(5,2) | 1.005
            numeric(5,-1)| 15
            smallint     | 40000
            integer      | 1.5
            real         | 0.123456789
            timestamp(0) | 2024-01-01 00:00:00.5
            timestamp    | 2024-01-01 00:00:00+02:00
            date         | 2024-01-01 12:00:00
            time(0)      | 01:02:03.5
            time         | 01:02:03+02
            money        | 1.005
            varchar(1)[] | {ab}
            """)
    void aValueThatTheColumnWouldChangeIsRefused(String type, String value) {
        server.sql("CREATE TABLE t (a " + type + ")");
        load("a\n\"" + value + "\"\n").failed(1);
        assertThat(server.sql("SELECT a FROM t")).isEmpty();
    }

    @Test
    void aNulIsRefusedInARowAndShownInAReject() {
        decant().write("nul.json", "{\"a\": \"x\\u0000y\"}\n");
        run("t", "nul.json").failed(1, "column a", "NUL");
        load("a,b\n" + "1,2\n".repeat(3000) + "3,\0,5\n", "--max-rejects", "1").succeeded();
        assertThat(server.sql("SELECT raw FROM t__rejects")).containsExactly("3,␀,5");
    }

    @Test
    void rarerTypesGetTheirCounterparts() {
        String query =
                "SELECT [1, 2] AS l, '\\x00\\xFF'::blob AS b, TIME '01:02:03.5' AS t, 'infinity'::date AS d, 0.1::float AS f";
        run("t", "--sql", query).succeeded();
        assertThat(server.sql("SELECT concat_ws(' ', l, b, t, d, f, pg_typeof(b)) FROM t"))
                .containsExactly("{1,2} \\x00ff 01:02:03.5 infinity 0.1 bytea");
    }

    @Test
    void listsOfScalarsAreArraysAndOthersJson() {
        decant().write("a.jsonl", """
                {"n":[1,null],"s":["a,\\"{","NULL",""],"d":["2024-01-31"],"e":[null],"f":[],"items":[{"a":1}],"grid":[[1],[]]}
                {"n":[],"s":["%s"]}""".formatted("x".repeat(300_000)));
        decant().write("b.jsonl", """
                {"n":[0.5],"s":[],"d":["2024-01-31 10:00:00"],"e":[true],"f":[{"a":1}],"items":[{"b":"x"}],"grid":[]}""");
        run("t", "a.jsonl").succeeded();
        run("t", "b.jsonl", "--checks", "unique=items").succeeded();

        assertThat(server.sql("SELECT concat_ws(' ', n, d, e, f, items, grid) FROM t ORDER BY cardinality(n) DESC"))
                .containsExactly(
                        "{1,NULL} {\"2024-01-31 00:00:00\"} {NULL} [] [{\"a\":1}] [[1],[]]",
                        "{0.5} {\"2024-01-31 10:00:00\"} {t} [{\"a\":1}] [{\"a\":null,\"b\":\"x\"}] []",
                        "{}");
        assertThat(server.sql("SELECT left(unnest(s), 4) FROM t"))
                .containsExactlyInAnyOrder("a,\"{", "NULL", "", "xxxx");
        assertThat(server.sql("SELECT DISTINCT concat_ws(' ', pg_typeof(n), pg_typeof(e), pg_typeof(items)) FROM t"))
                .containsExactly("double precision[] boolean[] json");
    }

    @Test
    void theUsersOwnArraysTakeListsAndTheirOwnNotationButRoundNothing() {
        server.sql("CREATE TABLE t (a real[])");
        decant().write("a.jsonl", "{\"a\":[1.5]}");
        decant().write("b.jsonl", "{\"a\":[0.123456789012]}");
        run("t", "a.jsonl").succeeded();
        run("t", "b.jsonl").failed(1, "0.123456789012");

        server.sql("CREATE TABLE u (a integer[])");
        decant().write("c.csv", "a,b\n\"{1,2}\",x\n");
        run("u", "c.csv").succeeded();
        assertThat(server.sql("SELECT a::text FROM t UNION ALL SELECT a::text FROM u"))
                .containsExactly("{1.5}", "{1,2}");
    }

    @Test
    void aDatasetIsASchemaAndALongNameIsRefused() {
        decant().write("a.csv", "a\n1\n");
        run("sales.t", "a.csv").succeeded();
        assertThat(server.sql("SELECT a FROM sales.t")).containsExactly("1");
        run("t".repeat(60), "a.csv").failed(2, "54 bytes");
    }

    @Test
    void aDroppedTableIsLoadedAgainAndALostRecordIsNoticed() {
        load("a\n1\n").succeeded();
        server.sql("DROP TABLE t");
        run("t", "1.csv").succeeded();
        server.sql("DROP TABLE _decant_loads");
        run("t", "1.csv").failed(2, "--rebuild");
        run("t", "1.csv").failed(2, "--rebuild");
        assertThat(server.sql("SELECT a FROM t")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "CREATE TABLE t (a integer, b integer)"})
    void aTableThatWasEmptiedIsLoadedAgain(String before) throws IOException {
        server.sql(before);
        assertLoadedAgainAfter(() -> server.sql("TRUNCATE t"));
    }

    @Test
    void aTableThatPassesItsRowsOnIsNotTakenForEmptied() {
        server.sql("""
        CREATE TABLE t (a bigint); CREATE TABLE kept (a bigint);
        CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO kept VALUES (NEW.a); RETURN NULL; END';
        CREATE TRIGGER pass BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION pass()""");
        load("a\n1\n").succeeded();

        assertThat(run("t", "1.csv").succeeded().err()).isEmpty();
        assertThat(server.sql("TABLE kept")).containsExactly("1");
    }

    @Test
    void rowsThatWereDeletedByHandAreReportedAndStayDeleted() {
        load("a\n1\n2\n").succeeded();
        server.sql("DELETE FROM t WHERE a = 1");

        assertThat(run("t", "1.csv").succeeded().err()).contains("lost 1 row", "--rebuild");
        assertThat(server.sql("SELECT a FROM t")).containsExactly("2");
    }

    @Test
    void anAuthorityThatIsNamedIsNotIgnored() {
        decant().write("a.csv", "a\n1\n");
        decant().load("t", "a.csv", "--to", to() + "?sslrootcert=ca.pem").failed(4, "SSL");
    }

    @Test
    void thePasswordMayBeInTheAddressOrInPgpass() throws IOException, InterruptedException {
        Decant bare = Decant.in(folder);
        bare.write("a.csv", "a\n1\n");
        bare.load("one", "a.csv", "--to", to().replace("etl@", "etl:s3cr%40t%2F+pw@"))
                .succeeded();
        Path pgpass = bare.write("pgpass", "127.0.0.1:*:*:etl:" + TestPostgres.PASSWORD + "\n");
        ProcessBuilder load =
                bare.withEnv("PGPASSFILE", pgpass.toString()).process(List.of(), "load", "two", "a.csv", "--to", to());
        assertThat(load.start().waitFor()).isZero();
        assertThat(server.sql("TABLE one UNION ALL TABLE two")).containsExactly("1", "1");
    }

    @Test
    void eachRefusalIsOneErrorWithoutThePassword() throws IOException {
        decant().write("a.csv", "a\n1\n");
        refused(Decant.in(folder), to(), 4, "PGPASSWORD");
        refused(decant(), to().replace("etl@", "etl:hunter2@"), 4, "password authentication failed");
        refused(decant(), to().replace("etl@", "guest@") + "?schema=other", 4, "permission denied");
        refused(decant(), to().replace("etl@", "etl:hun/ter2@"), 2, "malformed");
        refused(decant(), to().replace("postgresql://etl@", "postgresq://etl:hunter2@"), 2, "not a destination");
        refused(decant(), to().replace("postgresql://etl@", "postgresql:/etl:hunter2@"), 2, "not a destination");
        proxy.close();
        refused(decant(), to().replace("postgresql://etl@", "postgres://etl:hunter2@"), 4, "refused");
    }

    private static void refused(Decant decant, String address, int exitCode, String reason) {
        String error = decant.load("t", "a.csv", "--to", address)
                .failed(exitCode, reason)
                .err();
        assertThat(error).doesNotContain("ter2", "s3cr").hasLineCount(2);
    }
}
