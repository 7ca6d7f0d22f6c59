package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqliteSourceTest extends DatabaseSourceContract {
    @Override
    String address() {
        return folder.resolve("data").toString();
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + address() + "?journal_mode=wal&busy_timeout=60000");
    }

    @Override
    String serial() {
        return "integer PRIMARY KEY";
    }

    @Override
    String now() {
        return "datetime('now')";
    }

    @Override
    String naive() {
        return "text";
    }

    @Test
    void nothingIsConvertedAway() {
        sql(
                "CREATE TABLE t (id integer, mixed, price numeric, big numeric, words text, broken text, day date, zoned datetime, odd datetime, raw blob, never real)",
                """
                INSERT INTO t VALUES
                (1, 1, 10, 9007199254740993, '', CAST(x'ff' AS text), '2024-01-01', '2024-01-01T00:00:00+02:00', '2024-02-30', x'00', NULL),
                (2, '1', 10.5, 0.5, 'a' || char(0) || 'b', NULL, NULL, '2024-01-01 00:00:00.5Z', '2024-01-01', NULL, NULL),
                (3, x'01', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""");
        decant.load("t", address()).succeeded();
        assertThat(columns("t"))
                .containsExactly(
                        "id BIGINT: 1 | 2 | 3",
                        "mixed JSON: 1 | \"1\" | {\"hex\":\"01\"}",
                        "price DOUBLE: 10.0 | 10.5 | null",
                        "big JSON: 9007199254740993 | 0.5 | null",
                        "words VARCHAR:  | a<NUL>b | null",
                        "broken BLOB: \\xFF | null | null",
                        "day DATE: 2024-01-01 | null | null",
                        "zoned TIMESTAMP WITH TIME ZONE: 2023-12-31 22:00:00+00 | 2024-01-01 00:00:00.5+00 | null",
                        "odd VARCHAR: 2024-02-30 | 2024-01-01 | null",
                        "raw BLOB: \\x00 | null | null",
                        "never DOUBLE: null | null | null");
    }

    @Test
    void timesWithOffsetsAreComparedAsInstants() {
        sql(
                "CREATE TABLE orders (id int PRIMARY KEY, changed text)",
                "INSERT INTO orders VALUES (1, '2024-01-02T01:00:00Z')");
        follow("t", "--mode", "append").succeeded();
        sql("INSERT INTO orders VALUES (2, '2024-01-01 22:00:00-05:00'), (3, '2024-01-02T03:00:00+09:00')");
        follow("t", "--mode", "append").succeeded();
        assertThat(decant.rows("SELECT id FROM td")).containsExactly("1", "2");
    }

    @Test
    void anIncrementGivesTheValuesThatAWholeLoadWould() {
        sql(
                "CREATE TABLE orders (changed int PRIMARY KEY, mixed, odd datetime, words)",
                "INSERT INTO orders VALUES (1, 1, 'never', 'a'), (2, 'x', NULL, NULL), (3, NULL, NULL, NULL)");
        follow("t", "--mode", "merge").succeeded();
        sql("INSERT INTO orders VALUES (4, x'ff', '2024-01-02T10:00:00+02:00', '5')");

        follow("t", "--mode", "merge").succeeded();
        decant.load("whole", address()).succeeded();

        assertThat(decant.rows("FROM td ORDER BY changed")).isEqualTo(decant.rows("FROM whole"));
        sql("INSERT INTO orders VALUES (5, NULL, NULL, 5)");
        follow("t", "--mode", "merge").failed(1, "column words is text in the table", "--rebuild");
        follow("t", "--mode", "merge", "--rebuild").succeeded();
        assertThat(types("td")).endsWith("JSON");
    }

    @Test
    void aLateRowMayChangeAColumnsTypeWhileEarlierOnesAreStaged() {
        sql(
                "CREATE TABLE t (n, note)",
                "WITH RECURSIVE numbers(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM numbers LIMIT 12000) INSERT INTO t SELECT i, hex(zeroblob(500)) FROM numbers",
                "INSERT INTO t VALUES ('last', '')");

        decant.load("t", address()).succeeded();

        assertThat(decant.rows("SELECT json_type(n), count(*) FROM t GROUP BY ALL ORDER BY ALL"))
                .containsExactly("UBIGINT,12000", "VARCHAR,1");
    }

    @Test
    void aHistoryThatMissedACommitGetsThatLoadsTime() {
        makeOrders();
        follow("t", "--mode", "merge", "--deletes", "--history").succeeded();
        for (String change :
                List.of("UPDATE orders SET state = 'paid' WHERE id = 2", "DELETE FROM orders WHERE id = 1")) {
            sql(change);
            Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);
            // This leaves what a kill between the two commits does.
            follow("t", "--mode", "merge", "--deletes").succeeded();
            Instant after = Instant.now();

            follow("t", "--mode", "merge", "--deletes", "--history").succeeded();

            assertThat(decant.rows(
                            "SELECT max(valid_to) BETWEEN '%s' AND '%s' FROM td__history".formatted(before, after)))
                    .containsExactly("true");
        }
        assertThat(decant.rows("SELECT id, state, valid_to IS NULL FROM td__history ORDER BY id, valid_from"))
                .containsExactly("1,new,false", "2,new,false", "2,paid,true");
    }

    @Test
    void aHistoryFollowsAColumnThatBecomesText() {
        sql("CREATE TABLE t (id int PRIMARY KEY, zip)", "INSERT INTO t VALUES (1, 5)");
        decant.load("t", address(), "--mode", "merge", "--history").succeeded();
        sql("UPDATE t SET zip = '007'");

        decant.load("t", address(), "--mode", "merge", "--history", "--rebuild").failed(1, "decant drop t__history");
        decant.load("t", address(), "--mode", "merge", "--history", "--types", "zip=text")
                .succeeded();

        assertThat(decant.rows("SELECT zip FROM t__history ORDER BY zip")).containsExactly("007", "5");
    }

    @Test
    void aDatabaseInUtf16IsRead() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + address());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(
                    "PRAGMA encoding = 'UTF-16le'; CREATE TABLE t (word, raw); INSERT INTO t VALUES ('né😀', x''), ('', NULL)");
        }

        decant.load("t", address()).succeeded();

        assertThat(decant.rows("SELECT word || '.', octet_length(raw) FROM t")).containsExactly("né😀.,0", ".,");
    }
}
