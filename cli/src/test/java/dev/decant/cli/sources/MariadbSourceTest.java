package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.TestMariadb;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class MariadbSourceTest extends DatabaseSourceContract {
    private final TestMariadb mariadb = new TestMariadb();

    @Override
    String address() {
        return mariadb.address(TestMariadb.port());
    }

    @Override
    Connection connect() throws SQLException {
        return mariadb.connect();
    }

    @Override
    String serial() {
        return "int AUTO_INCREMENT PRIMARY KEY";
    }

    @Override
    String now() {
        return "now()";
    }

    @Override
    String naive() {
        return "datetime";
    }

    @Test
    void valuesKeepTheirTypes() {
        sql("SET time_zone = '+02:00'", """
                CREATE TABLE t (id int, big bigint unsigned, small int unsigned, flag tinyint(1), price decimal(10,2), huge decimal(50),
                    roomy decimal(65,30), r float, f double, day date, zero date, naive datetime(6), zoned timestamp NULL, clock time,
                    span time, y year, words text, latin varchar(9) CHARACTER SET latin1, exact varchar(9) COLLATE utf8mb4_bin, raw varbinary(9),
                    bits bit(64), j json, mood enum('1', '2'), place point)""", """
                INSERT INTO t VALUES
                (1, 18446744073709551615, 4294967295, 2, -0.05, '1%s', 1.25, 16777.215, 0.1e0 + 0.2e0, '0001-01-01', '0000-00-00',
                    '2024-03-31 02:30:00.123456', '2024-01-01 00:00:00', '23:59:59', '-838:59:59', 2024, '', 'é', '007', x'00ff', ~0,
                    '{"a": 1.10}', '2', NULL),
                (2, 0, NULL, 1, 99999999.99, 1, NULL, NULL, NULL, NULL, '2024-02-29', NULL, NULL, NULL, '01:00', NULL,
                    concat('a', char(0 USING utf8mb4), '😀'), NULL, NULL, NULL, 1, NULL, NULL, NULL)""".formatted("0".repeat(49)));
        assertThat(decant.load("t", address()).succeeded().err())
                .contains("column zero is read as text, to keep its value 0000-00-00");
        assertThat(columns("t"))
                .containsExactly(
                        "id BIGINT: 1 | 2",
                        "big DECIMAL(20,0): 18446744073709551615 | 0",
                        "small BIGINT: 4294967295 | null",
                        "flag BIGINT: 2 | 1",
                        "price DECIMAL(10,2): -0.05 | 99999999.99",
                        "huge VARCHAR: 1" + "0".repeat(49) + " | 1",
                        "roomy DECIMAL(38,2): 1.25 | null",
                        "r DOUBLE: 16777.215 | null",
                        "f DOUBLE: 0.30000000000000004 | null",
                        "day DATE: 0001-01-01 | null",
                        "zero VARCHAR: 0000-00-00 | 2024-02-29",
                        "naive TIMESTAMP: 2024-03-31 02:30:00.123456 | null",
                        "zoned TIMESTAMP WITH TIME ZONE: 2023-12-31 22:00:00+00 | null",
                        "clock TIME: 23:59:59 | null",
                        "span VARCHAR: -838:59:59 | 01:00:00",
                        "y BIGINT: 2024 | null",
                        "words VARCHAR:  | a<NUL>😀",
                        "latin VARCHAR: é | null",
                        "exact VARCHAR: 007 | null",
                        "raw BLOB: \\x00\\xFF | null",
                        "bits DECIMAL(20,0): 18446744073709551615 | 1",
                        "j JSON: {\"a\": 1.10} | null",
                        "mood VARCHAR: 2 | null",
                        "place BLOB: null | null");
        decant.load("dated", address(), "--columns", "id,zero", "--types", "zero=date", "--nulls", "0000-00-00")
                .succeeded();
        assertThat(columns("dated")).contains("zero DATE: null | 2024-02-29");
    }

    @Test
    void aDeniedTableIsAClearError() {
        decant.load("t", address(), "--query", "SELECT * FROM mysql.user").failed(4, "denied", "have SELECT granted");
        decant.withEnv("MYSQL_PWD", "wrong").load("t", address()).failed(4, "MYSQL_PWD");
    }

    @Test
    void aLateCommitArrives() throws SQLException {
        assertLateCommitArrives();
    }

    @Test
    void aDroppedConnectionLosesNothing() throws IOException {
        assertDroppedConnectionLosesNothing(
                TestMariadb.port(), mariadb::address, "INSERT INTO orders SELECT seq, 'x', NULL FROM seq_3_to_20000");
    }

    @Override
    String longText() {
        return "longtext";
    }

    @Test
    void aColumnThatIsTextAlreadyKeepsTheServersSpelling() {
        sql(
                "CREATE TABLE orders (changed int PRIMARY KEY, seen datetime(3), n decimal(50,2), f int(5) zerofill, p point, u uuid)",
                "INSERT INTO orders (changed, seen, n) VALUES (1, '0000-00-00', 1e45), (2, NULL, NULL)");
        follow("t", "--mode", "merge").succeeded();
        sql("INSERT INTO orders (changed, seen, n, f) VALUES (3, '2024-01-01 10:00:00.500', 2.5, 12)");

        follow("t", "--mode", "merge").succeeded();

        assertThat(decant.rows("SELECT seen, n, f FROM td WHERE changed = 3"))
                .containsExactly("2024-01-01 10:00:00.500,2.50,12");
    }

    @Test
    void aRowWithAZeroDateArrivesAsOneWithANull() {
        makeOrders();
        String[] options = {"--mode", "append", "--types", "changed=timestamp", "--nulls", "0000-00-00 00:00:00"};
        follow("t", options).succeeded();
        sql("INSERT INTO orders VALUES (3, 'undated', '0000-00-00')");

        follow("t", options).succeeded();
        follow("t", options).succeeded();

        assertThat(decant.rows("SELECT id FROM td WHERE changed IS NULL")).containsExactly("3");
    }

    @Test
    void aSecondChangeWithinOneSecondArrivesThoughItIsCommittedLate() throws SQLException {
        makeOrders();
        sql("ALTER TABLE orders ADD COLUMN place point, ADD COLUMN u uuid, ADD COLUMN latin text CHARACTER SET latin1");
        try (Connection slow = connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("UPDATE orders SET state = 'paid' WHERE id = 1");
            follow("t", "--mode", "merge").succeeded();
            slow.commit();
        }

        follow("t", "--mode", "merge").succeeded();

        assertThat(decant.rows("SELECT state FROM td WHERE id = 1")).containsExactly("paid");
    }
}
