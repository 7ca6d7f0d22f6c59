package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.harness.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresSourceTest extends DatabaseSourceContract {
    private final TestPostgres postgres = new TestPostgres();

    @Override
    String address() {
        return postgres.address(TestPostgres.port());
    }

    @Override
    Connection connect() throws SQLException {
        return postgres.connect();
    }

    @Override
    String serial() {
        return "serial PRIMARY KEY";
    }

    @Override
    String now() {
        return "date_trunc('second', now())";
    }

    @Override
    String naive() {
        return "timestamp";
    }

    @Test
    void valuesKeepTheirTypes() {
        sql(
                "CREATE TYPE mood AS ENUM ('1', '2')",
                "ALTER DATABASE " + postgres.database + " SET TimeZone = 'Asia/Tokyo'",
                """
                CREATE TABLE t (id serial, price numeric(10,2), free numeric, huge numeric(50), nan numeric(5,1), r real, f float8,
                    day date, naive timestamp, zoned timestamptz, clock time, words text, dated text, flag bool, u uuid, raw bytea,
                    j json, jb jsonb, ints int[], texts text[], amounts numeric[], grid int[], moods mood[], span interval, never date)""",
                """
                INSERT INTO t VALUES
                (1, -0.05, 1.5, 1e49, 'NaN', 1.1, 'NaN', '0001-01-01', '2024-03-31 02:30:00.123456', '2024-01-01 00:00+02', '24:00', '',
                    '2024-01-01', true, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\\x00ff', '{"a": 1.10}', 'null', '{1,NULL}', '{"",NA,007}',
                    '{1.25}', '{{1,2},{3,4}}', '{1}', '-1 month 0.000001 s', NULL),
                (2, 99999999.99, -12345678901234567890.000000000001, 1, 2.5, NULL, '-Infinity', 'infinity', '-infinity', NULL, NULL, NULL,
                    '2024-01-02', NULL, NULL, '', '"007"', '[1]', '{}', NULL, NULL, '{5}', NULL, NULL, NULL)""");
        assertThat(decant.load("t", address()).succeeded().err())
                .contains("column nan is read as text, to keep its value NaN");
        List<String> expected = List.of(
                "id BIGINT: 1 | 2",
                "price DECIMAL(10,2): -0.05 | 99999999.99",
                "free DECIMAL(38,12): 1.500000000000 | -12345678901234567890.000000000001",
                "huge VARCHAR: 1" + "0".repeat(49) + " | 1",
                "nan VARCHAR: NaN | 2.5",
                "r DOUBLE: 1.1 | null",
                "f DOUBLE: nan | -inf",
                "day DATE: 0001-01-01 | infinity",
                "naive TIMESTAMP: 2024-03-31 02:30:00.123456 | -infinity",
                "zoned TIMESTAMP WITH TIME ZONE: 2023-12-31 22:00:00+00 | null",
                "clock TIME: 24:00:00 | null",
                "words VARCHAR:  | null",
                "dated VARCHAR: 2024-01-01 | 2024-01-02",
                "flag BOOLEAN: true | null",
                "u UUID: a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | null",
                "raw BLOB: \\x00\\xFF |",
                "j JSON: {\"a\": 1.10} | \"007\"",
                "jb JSON: null | [1]",
                "ints BIGINT[]: [1, NULL] | []",
                "texts VARCHAR[]: ['', NA, 007] | null",
                "amounts DECIMAL(38,2)[]: [1.25] | null",
                "grid JSON: [[1,2],[3,4]] | [5]",
                "moods VARCHAR[]: [1] | null",
                "span VARCHAR: -1 mons +00:00:00.000001 | null",
                "never DATE: null | null");
        assertThat(columns("t")).isEqualTo(expected);

        // A table that has the columns already reads them the same, and so does a copy in another database.
        String copy = new TestPostgres().address(TestPostgres.port());
        sql("UPDATE t SET id = id + 2");
        decant.load("t", address(), "--mode", "append").succeeded();
        assertThat(decant.rows("SELECT count(*) FROM (SELECT DISTINCT * EXCLUDE (id) FROM t)"))
                .containsExactly("2");
        decant.load("t", address(), "--to", copy).succeeded();
        decant.load("back", copy, "--columns", "id,day,naive,free,raw,ints").succeeded();
        assertThat(decant.rows("FROM back EXCEPT SELECT id, day, naive, free, raw, ints FROM t"))
                .isEmpty();
    }

    @Test
    void randomNumbersKeepEveryDigit() {
        sql("SELECT setseed(0.5)", """
                CREATE TABLE t AS SELECT n::numeric(30,9) AS wide, (n % 1e9)::numeric(18,7) AS narrow, round(n, i % 9) AS free
                FROM (SELECT i, ((random() - 0.5) * 10 ^ (i % 29 - 9))::numeric AS n FROM generate_series(1, 9000) i) s""");
        decant.load("t", address()).succeeded();
        assertThat(decant.rows("FROM t"))
                .isEqualTo(source("SELECT wide::text, narrow::text, free::numeric(38,8)::text FROM t"));
    }

    @Test
    void anUnboundedNumberWidensFromRunToRun() {
        sql("CREATE TABLE t (id int PRIMARY KEY, n numeric)");
        for (String row : List.of("(1, NULL)", "(2, 1.5)", "(3, 1e20)", "(4, 0.00125)")) {
            sql("INSERT INTO t VALUES " + row);
            decant.load("t", address(), "--mode", "merge", "--since", "id").succeeded();
        }
        assertThat(decant.rows("SELECT n FROM t WHERE id > 1 ORDER BY id"))
                .containsExactly("1.50000", "100000000000000000000.00000", "0.00125");
        sql("INSERT INTO t VALUES (5, 'NaN')");
        decant.load("t", address(), "--mode", "merge", "--since", "id").failed(1, "NaN");
        decant.load("t", address(), "--mode", "merge", "--since", "id", "--rebuild")
                .succeeded();
        assertThat(decant.rows("SELECT n FROM t WHERE id > 3 ORDER BY id")).containsExactly("0.00125", "NaN");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deletesHistoryAndVerifyKeepEveryValue(boolean toPostgres) {
        TestPostgres copy = new TestPostgres();
        String to = toPostgres ? copy.address(TestPostgres.port()) : "warehouse";
        sql(
                "CREATE TABLE t (k bytea PRIMARY KEY, changed int, n numeric, day date, at timestamptz, raws bytea[], days date[], u uuid)",
                """
                INSERT INTO t VALUES ('\\x00ff', 1, 1, '0044-03-15 BC', '0044-03-15 12:00Z BC', '{"\\\\x0a0b",NULL}',
                    '{"0001-01-01 BC",infinity}', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'), ('\\x0102', 2, 2, NULL, NULL, NULL, '{}', NULL)""");
        decant.write("decant.yaml", """
                tables:
                  t: {from: "%s", to: "%s", mode: merge, since: changed, deletes: true, history: true}
                """.formatted(address(), to));
        decant.output("run");
        sql("DELETE FROM t WHERE n = 2", "INSERT INTO t VALUES ('', 3, 1.25)");

        decant.output("run");

        decant.run("verify", "t").succeeded();
        if (toPostgres) {
            decant.load("back", to, "--query", "SELECT * FROM t__history").succeeded();
        }
        decant.load("whole", address()).succeeded();
        String history = toPostgres ? "back" : "t__history";
        assertThat(decant.rows("SELECT n, valid_to IS NULL FROM " + history + " ORDER BY changed"))
                .containsExactly("1.00,true", "2.00,false", "1.25,true");
        assertThat(decant.rows("SELECT * EXCLUDE (valid_from, valid_to) FROM " + history
                        + " WHERE valid_to IS NULL ORDER BY changed"))
                .isEqualTo(decant.rows("FROM whole ORDER BY changed"));
    }

    @Test
    void anIncrementOfInstantsIgnoresTheSessionsZone() {
        sql("CREATE TABLE orders (id int, changed timestamptz)", "INSERT INTO orders VALUES (1, '2024-01-01 10:00Z')");
        String[] options = {
            address() + "?options=-c%20TimeZone%3DAmerica/Lima", "--since", "changed", "--mode", "append"
        };
        decant.load("t", options).succeeded();
        sql("INSERT INTO orders VALUES (2, '2024-01-01 05:00:01-05'), (3, '2024-01-01 18:59+09')");

        decant.load("t", options).succeeded();

        assertThat(decant.rows("SELECT id FROM t")).containsExactly("1", "2");
    }

    @Test
    void aUsersOwnTableIsReadBackExactly() {
        TestPostgres copy = new TestPostgres();
        String table = "CREATE TABLE t (k bytea PRIMARY KEY, changed int, n numeric)";
        copy.sql(table);
        sql(table, "INSERT INTO t VALUES ('\\x00ff', 1, 1234567890.1234567891), ('\\x0102', 2, 2)");
        decant.write("decant.yaml", """
                tables:
                  t: {from: "%s", to: "%s", mode: merge, since: changed, deletes: true, history: true}
                """.formatted(address(), copy.address(TestPostgres.port())));
        decant.output("run");
        sql("DELETE FROM t WHERE n = 2");

        decant.output("run");

        decant.run("verify", "t").succeeded();
        assertThat(copy.sql("SELECT encode(k, 'hex') FROM t")).containsExactly("00ff");
        assertThat(copy.sql("SELECT n FROM t__history WHERE valid_to IS NULL"))
                .containsExactly("1234567890.1234567891");
    }

    @Test
    void aQueryCannotEndItsTransaction() {
        makeOrders();

        decant.load("t", address(), "--query", "SELECT 1) a; COMMIT; DELETE FROM orders; SELECT * FROM (SELECT 1")
                .failed(2, "it can only read");

        assertThat(source("SELECT id FROM orders")).hasSize(2);
        decant.load("t", address(), "--query", "SELECT timestamp '294276-12-31' AS due")
                .failed(1, "column due");
    }

    @Test
    void aLargeTableIsReadInRangesAndInOrder() {
        sql(
                "CREATE TABLE t (id int, note text) WITH (fillfactor = 10)",
                "INSERT INTO t SELECT i, md5(i::text) FROM generate_series(1, 40000) i");
        decant.load("t", address()).succeeded();
        assertThat(
                        decant.rows(
                                "SELECT count(*), count(*) FILTER (id = n AND note = md5(n::text)) FROM (SELECT *, row_number() OVER () AS n FROM t)"))
                .containsExactly("40000,40000");
    }

    @Test
    void aDeniedTableHoldsNoOtherBack() {
        makeOrders();
        sql("CREATE TABLE accounts (id int)", "GRANT SELECT ON orders TO guest");
        decant.load("shop.*", address().replace("etl@", "guest@"))
                .failed(4, "!accounts", "permission denied", "not loaded: shop.accounts");
        assertThat(decant.rows("SELECT count(*) FROM shop.orders")).containsExactly("2");
    }

    @Test
    void eachDestinationKeepsItsOwnMark() {
        makeOrders();
        TestPostgres copy = new TestPostgres();
        String to = copy.address(TestPostgres.port());
        follow("t", "--mode", "merge", "--deletes", "--history", "--to", to).succeeded();
        sql("DELETE FROM orders WHERE id = 2", "INSERT INTO orders VALUES (3, 'new', '2024-01-03')");
        follow("t", "--mode", "merge", "--deletes", "--history", "--to", to, "--to", "warehouse")
                .succeeded();
        assertThat(copy.sql("SELECT id FROM td ORDER BY id")).containsExactly("1", "3");
        assertThat(copy.sql("SELECT id FROM td__history WHERE valid_to IS NOT NULL"))
                .containsExactly("2");
        assertThat(decant.rows("SELECT id FROM td")).containsExactly("1", "3");

        follow("f", "--mode", "append", "--to", "out").succeeded();
        sql("INSERT INTO orders VALUES (4, 'new', '2024-01-03')");
        follow("f", "--mode", "append", "--to", "out").succeeded();
        assertThat(decant.rows("SELECT id FROM 'out/fd/*.parquet'")).containsExactlyInAnyOrder("1", "3", "4");
    }

    @Test
    void aPasswordIsNeitherShownNorKept() {
        makeOrders();
        String secret = address().replace("etl@", "etl:s3cr%40t%2F%2Bpw@");
        Decant.in(folder).load("t", secret).succeeded();
        assertThat(decant.output("status", "t")).contains("!orders").doesNotContain("s3cr");
    }

    @Test
    void aLateCommitArrives() throws SQLException {
        assertLateCommitArrives();
    }

    @Test
    void aDroppedConnectionLosesNothing() throws IOException {
        assertDroppedConnectionLosesNothing(
                TestPostgres.port(),
                postgres::address,
                "INSERT INTO orders SELECT i, 'x' FROM generate_series(3, 20000) i");
    }

    @Test
    void aLateRowMayChangeAColumnsTypeWhileEarlierOnesAreStaged() {
        sql(
                "CREATE TABLE t AS SELECT i AS id, 1.5::numeric(5,2) AS n, 1::numeric AS free, repeat('x', 1000) AS note FROM generate_series(1, 12000) i",
                "INSERT INTO t VALUES (12001, 'NaN', 0.125, '')");

        decant.load("t", address()).succeeded();

        assertThat(decant.rows("SELECT n, free, count(*) FROM t GROUP BY ALL ORDER BY n"))
                .containsExactly("1.50,1.000,12000", "NaN,0.125,1");
        assertThat(decant.withTerminal(200).load("t", address()).succeeded().err())
                .contains("up to date");
    }

    @Test
    void aQueryThatFailsAfterManyRowsCommitsNothing() {
        decant.load(
                        "t",
                        address(),
                        "--query",
                        "SELECT repeat('x', 1000), 1 / (12000 - i) FROM generate_series(1, 12000) i")
                .failed(2, "division by zero");

        decant.run("sql", "FROM t").failed(2, "there is no table t");
    }

    @Test
    void aColumnThatIsTextAlreadyKeepsTheServersSpelling() {
        sql(
                "CREATE TABLE orders (changed int PRIMARY KEY, n numeric)",
                "INSERT INTO orders VALUES (1, 'NaN'), (2, NULL)");
        follow("t", "--mode", "merge").succeeded();
        sql("INSERT INTO orders VALUES (3, 2.5), (4, 0.125)");

        follow("t", "--mode", "merge").succeeded();

        assertThat(decant.rows("SELECT n FROM td WHERE changed > 2 ORDER BY changed"))
                .containsExactly("2.5", "0.125");
    }

    @Test
    void bigQueryLosesDeletedAndMarkedRowsAndKeepsTheirHistory(@TempDir Path loads) {
        try (FakeBigQuery bigQuery = new FakeBigQuery(loads, uri -> null)) {
            decant = bigQuery.serving(decant);
            String to = "bigquery://p/d";
            String[] options = {
                "--mode", "merge", "--deletes", "--delete-when", "state = 'void'", "--history", "--to", to
            };
            makeOrders();
            sql("INSERT INTO orders VALUES (3, 'new', '2024-01-01'), (4, 'new', '2024-01-01')");
            follow("t", options).succeeded();

            sql("DELETE FROM orders WHERE id = 1");
            assertThat(follow("t", options).succeeded().err()).contains("deleted 1 row");
            sql(
                    "UPDATE orders SET state = CASE id WHEN 2 THEN 'void' ELSE 'paid' END, changed = '2024-02-01' WHERE id < 4",
                    "DELETE FROM orders WHERE id = 4");
            follow("t", options).succeeded();

            assertThat(decant.output("sql", "SELECT id, state FROM td", "--engine", to))
                    .isEqualTo("id,state\n3,paid\n");
            assertThat(decant.output(
                            "sql", "SELECT id FROM td__history WHERE valid_to IS NOT NULL ORDER BY id", "--engine", to))
                    .isEqualTo("id\n1\n2\n3\n4\n");
            assertThat(follow("t", options).succeeded().err()).contains("up to date");
        }
    }
}
