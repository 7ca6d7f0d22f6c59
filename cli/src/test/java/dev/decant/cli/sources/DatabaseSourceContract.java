package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestPostgres;
import dev.decant.flow.BoundedStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds of every kind of database as a source. */
abstract class DatabaseSourceContract {
    @TempDir
    Path folder;

    Decant decant;

    abstract String address();

    /** As a user who may write. */
    abstract Connection connect() throws SQLException;

    /** The type of a time without a zone. */
    abstract String naive();

    /** The type of a primary key that counts up. */
    abstract String serial();

    /** The present time, in whole seconds so that rows tie. */
    abstract String now();

    @BeforeEach
    void signIn() {
        decant = Decant.in(folder)
                .withEnv("PGPASSWORD", TestPostgres.PASSWORD)
                .withEnv("MYSQL_PWD", TestPostgres.PASSWORD);
    }

    @Test
    void aStarMakesATableForEach() {
        makeOrders();
        sql(
                "CREATE TABLE order_lines (id int, line int, zip text, PRIMARY KEY (id, line))",
                "INSERT INTO order_lines VALUES (1, 1, '12345'), (1, 2, '2024')",
                "CREATE TABLE unused (id int PRIMARY KEY, note text)",
                "CREATE VIEW paid AS SELECT id FROM orders WHERE id > 1");
        decant.load("all", address()).failed(2, "several tables", "order_lines", "--members");
        assertThat(decant.withTerminal(200)
                        .load("shop.*", address(), "--mode", "merge")
                        .succeeded()
                        .err())
                .contains("shop.orders: loaded 2 rows");
        assertThat(types("shop.order_lines")).isEqualTo("BIGINT BIGINT VARCHAR");
        assertThat(types("shop.unused")).isEqualTo("BIGINT VARCHAR");
        assertThat(decant.withTerminal(200)
                        .load("shop.*", address(), "--mode", "merge")
                        .succeeded()
                        .err())
                .contains("shop.*: up to date");

        sql("UPDATE order_lines SET zip = 'NA' WHERE line = 2");
        decant.load("shop.*", address(), "--mode", "merge").succeeded();
        assertThat(decant.rows("FROM shop.order_lines ORDER BY line")).containsExactly("1,1,12345", "1,2,NA");
        decant.load("paid", address(), "--members", "paid", "--mode", "merge").failed(2, "--key");
        assertThat(decant.output("cat", address(), "--members", "paid", "-o", "csv"))
                .isEqualTo("id\n2\n");
    }

    @Test
    void aProjectsModelsReadItsMembers() {
        makeOrders();
        sql("CREATE TABLE notes (id int, note text)", "INSERT INTO notes VALUES (1, 'a')");
        decant.write("decant.yaml", """
                tables:
                  total:
                    sql: SELECT count(*) FROM shop.orders, shop.orders__history
                  shop.*:
                    from: %1$s
                    mode: merge
                    since: changed
                    history: true
                  shop.notes:
                    from: %1$s
                    members: notes
                    mode: replace
                """.formatted(address()));
        assertThat(decant.output("run", "--dry-run", "-o", "csv")).contains("fetch");
        decant.run("run").succeeded();
        assertThat(decant.rows("FROM total")).containsExactly("4");
        assertThat(decant.withTerminal(200).run("run", "shop.*").succeeded().err())
                .contains("Found nothing new");
        assertThat(decant.output("status")).contains("shop.orders").doesNotContain("orphan");
    }

    @Test
    void aQueryIsReadAndCannotWrite() {
        makeOrders();
        decant.load("big", address(), "--query", "SELECT id, state FROM orders WHERE id > 1; ")
                .succeeded();
        assertThat(decant.rows("FROM big")).containsExactly("2,new");
        assertThat(decant.load("gone", address(), "--query", "DELETE FROM orders RETURNING id")
                        .exitCode())
                .isNotZero();
        assertThat(source("SELECT id FROM orders")).hasSize(2);
        assertThat(decant.load("bad", address(), "--query", "SELECT missing FROM orders")
                        .err())
                .contains("missing", "--query");
    }

    @Test
    void tiesAndNullsArriveOnce() {
        makeOrders();
        sql("INSERT INTO orders VALUES (3, 'undated', NULL)");
        for (String mode : List.of("merge", "append")) {
            follow(mode, "--mode", mode).succeeded();
            assertThat(follow(mode, "--mode", mode).succeeded().err()).contains("up to date");
        }
        sql(
                "INSERT INTO orders VALUES (4, 'tie', '2024-01-02 10:00:00'), (5, 'undated', NULL), (6, 'old', '2020-01-01 00:00:00')");
        for (String mode : List.of("merge", "append")) {
            assertThat(follow(mode, "--mode", mode).succeeded().err()).contains("loaded 2 rows");
            assertThat(decant.rows("SELECT id FROM " + mode + "d ORDER BY id"))
                    .containsExactly("1", "2", "3", "4", "5");
        }
        sql("UPDATE orders SET state = 'paid', changed = '2024-01-03 00:00:00' WHERE id = 1");
        follow("merge", "--mode", "merge").succeeded();
        follow("append", "--mode", "append").succeeded();
        assertThat(decant.rows("SELECT state FROM merged WHERE id = 1")).containsExactly("paid");
        assertThat(decant.rows("SELECT state FROM appendd WHERE id = 1")).containsExactly("new", "paid");

        follow("append", "--mode", "append", "--rebuild").succeeded();
        assertThat(decant.rows("SELECT count(*) FROM appendd")).containsExactly("6");
        decant.load("appendd", address(), "--mode", "append").failed(2, "--since changed");
    }

    @Test
    void rowsOfTheHourThatRepeatsArrive() {
        makeOrders();
        sql("INSERT INTO orders VALUES (3, 'summer', '2024-11-03 01:50:00')");
        follow("t", "--mode", "append").succeeded();
        sql("INSERT INTO orders VALUES (4, 'winter', '2024-11-03 01:10:00')");

        follow("t", "--mode", "append").succeeded();

        assertThat(decant.rows("SELECT id FROM td")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aLookbackCatchesLateRowsAndAStartLeavesOldOnesOut() {
        makeOrders();
        String[] options = {"--mode", "append", "--lookback", "1h", "--since-start", "2024-01-02"};
        follow("t", options).succeeded();
        sql("INSERT INTO orders VALUES (3, 'late', '2024-01-02 09:30:00'), (4, 'far', '2999-01-01 00:00:00')");
        follow("t", options).succeeded();
        sql("INSERT INTO orders VALUES (5, 'next', '2024-01-02 10:30:00')");
        follow("t", options).succeeded();
        assertThat(decant.rows("SELECT id FROM td")).containsExactlyInAnyOrder("2", "3", "4", "5");
    }

    @Test
    void columnsAreMatchedByName() {
        makeOrders();
        follow("t", "--mode", "append").succeeded();
        sql(
                "ALTER TABLE orders ADD COLUMN shop int DEFAULT 7",
                "INSERT INTO orders VALUES (3, 'tie', '2024-01-02 10:00:00', 8)");
        follow("t", "--mode", "append").succeeded();
        sql("ALTER TABLE orders DROP COLUMN state", "INSERT INTO orders VALUES (4, '2024-01-02 10:00:00', 9)");
        follow("t", "--mode", "append").succeeded();
        follow("t", "--mode", "append").succeeded();
        assertThat(decant.rows("SELECT id, state, shop FROM td ORDER BY id"))
                .containsExactly("1,new,", "2,new,", "3,tie,8", "4,,9");

        sql(
                "ALTER TABLE orders DROP COLUMN shop",
                "ALTER TABLE orders ADD COLUMN shop text",
                "INSERT INTO orders VALUES (5, '2024-02-01 00:00:00', 'NA')");
        follow("t", "--mode", "append").failed(1, "shop", "NA");
    }

    @Test
    void deletedAndMarkedRowsLeaveAndHistoryKeepsThem() {
        makeOrders();
        String[] options = {"--mode", "merge", "--deletes", "--delete-when", "state = 'void'", "--history"};
        sql("INSERT INTO orders VALUES (3, 'new', '2024-01-01 00:00:00'), (4, 'void', '2024-01-01 00:00:00')");
        follow("t", options).succeeded();
        sql("DELETE FROM orders WHERE id = 1");
        assertThat(follow("t", options).succeeded().err()).contains("deleted 1 row");
        sql(
                "UPDATE orders SET state = CASE id WHEN 2 THEN 'void' ELSE 'paid' END, changed = '2024-02-01 00:00:00' WHERE id < 4");
        follow("t", options).succeeded();
        assertThat(follow("t", options).succeeded().err()).contains("up to date");
        assertThat(decant.rows("SELECT id, state FROM td")).containsExactly("3,paid");
        assertThat(decant.rows("SELECT id, state, valid_to IS NULL FROM td__history ORDER BY id, valid_from"))
                .containsExactly("1,new,false", "2,new,false", "3,new,false", "3,paid,true");
        assertThat(decant.rows("SELECT max(valid_to) = max(valid_from) FROM td__history WHERE id = 3"))
                .containsExactly("true");

        sql("DELETE FROM orders");
        follow("t", options).failed(1, "--allow-shrink");
        decant.load(
                        "td",
                        address(),
                        "--mode",
                        "merge",
                        "--deletes",
                        "--delete-when",
                        "state = 'void'",
                        "--allow-shrink")
                .succeeded();
        assertThat(decant.rows("FROM td")).isEmpty();
    }

    /** {@code scripts/busy-source-test} kills many more loads. */
    @Test
    void aQuietRunAfterWritersAndKillsLeavesTheSourcesRows() throws Exception {
        int kills = Integer.parseInt(System.getenv().getOrDefault("DECANT_KILLS", "2"));
        long seed = Long.parseLong(System.getenv().getOrDefault("DECANT_KILL_SEED", "1"));
        makeOrders();
        sql("CREATE TABLE events (id " + serial() + ", turn int)");
        decant.write("decant.yaml", """
                tables:
                  orders: {from: "%1$s", members: orders, mode: merge, since: changed, deletes: true, history: true}
                  events: {from: "%1$s", members: events, mode: append, since: id}
                """.formatted(address()));
        Random random = new Random(seed);

        BusyWriters writers = new BusyWriters(this::connect, now(), seed);
        try (writers) {
            long lifetime = runAndKill(Long.MAX_VALUE);
            for (int kill = 0; kill < kills; kill++) {
                runAndKill(random.nextLong(lifetime / 3, lifetime));
                if (random.nextBoolean()) {
                    decant.output("run");
                }
            }
        }
        decant.output("run");

        String reason = "seed " + seed;
        assertThat(decant.run("verify", "orders").exitCode()).as(reason).isZero();
        assertThat(decant.run("verify", "events").exitCode()).as(reason).isZero();
        List<String> orders = source("SELECT id, state FROM orders ORDER BY id");
        assertThat(decant.rows("SELECT id, state FROM orders ORDER BY id"))
                .as(reason)
                .isEqualTo(orders);
        assertThat(decant.rows("FROM events ORDER BY id"))
                .as(reason)
                .isEqualTo(source("SELECT id, turn FROM events ORDER BY id"));
        assertThat(decant.rows("SELECT id, state FROM orders__history WHERE valid_to IS NULL ORDER BY id"))
                .as(reason)
                .isEqualTo(orders);
        assertThat(
                        decant.rows(
                                "FROM orders__history QUALIFY valid_to <= valid_from OR valid_to > lead(valid_from) OVER (PARTITION BY id ORDER BY valid_from)"))
                .as(reason)
                .isEmpty();
    }

    /** Runs the project in a process for at most so many nanoseconds, and gives those that it has lived. */
    private long runAndKill(long patience) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = decant.process(List.of(), "run")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.waitFor(patience, TimeUnit.NANOSECONDS);
        assertThat(process.destroyForcibly().waitFor()).isIn(0, 128 + 9);
        return System.nanoTime() - start;
    }

    @Test
    void aMergeReadsAnAlteredTableWhole() {
        makeOrders();
        follow("t", "--mode", "merge").succeeded();
        sql("ALTER TABLE orders ADD COLUMN shop int DEFAULT 7");

        follow("t", "--mode", "merge").succeeded();

        assertThat(decant.rows("SELECT id, shop FROM td ORDER BY id")).containsExactly("1,7", "2,7");
        assertThat(follow("t", "--mode", "merge").succeeded().err()).contains("up to date");
    }

    @Test
    void longValuesArriveWhole() {
        sql("CREATE TABLE t (id int, note " + longText() + ")");
        List<Integer> lengths = List.of(0, 250, 251, 65_535, 65_536, 300_000, 3);
        lengths.forEach(length -> sql("INSERT INTO t VALUES (" + length + ", '" + "x".repeat(length) + "')"));

        decant.load("t", address()).succeeded();

        assertThat(decant.rows("SELECT id FROM t WHERE note = repeat('x', id)")).hasSameSizeAs(lengths);
    }

    String longText() {
        return "text";
    }

    /** For the servers, on which two transactions can write at once. */
    void assertLateCommitArrives() throws SQLException {
        makeOrders();
        String[] byId = {address(), "--since", "id", "--mode", "append"};
        try (Connection slow = connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO orders VALUES (3, 'slow', '2024-01-02 11:00:00')");
            sql("INSERT INTO orders VALUES (4, 'quick', '2024-01-02 12:00:00')");
            follow("t", "--mode", "merge").succeeded();
            decant.load("ids", byId).succeeded();
            slow.commit();
        }
        follow("t", "--mode", "merge").succeeded();
        decant.load("ids", byId).succeeded();
        assertThat(decant.rows("SELECT id FROM td ORDER BY id")).containsExactly("1", "2", "3", "4");
        assertThat(decant.rows("SELECT id FROM ids")).containsExactly("1", "2", "4", "3");
    }

    /** Has a relay hang up in the middle of the rows. */
    void assertDroppedConnectionLosesNothing(int port, IntFunction<String> addressAt, String manyRows)
            throws IOException {
        makeOrders();
        decant.load("t", address(), "--mode", "replace").succeeded();
        sql(manyRows);
        try (ServerSocket relay = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Thread accepting = new Thread(() -> relay(relay, port));
            accepting.setDaemon(true);
            accepting.start();
            decant.load("t", addressAt.apply(relay.getLocalPort()), "--mode", "replace")
                    .failed(4, "!orders", "run again");
        }
        assertThat(decant.rows("SELECT count(*) FROM t")).containsExactly("2");
    }

    private static void relay(ServerSocket relay, int port) {
        try {
            while (true) {
                Socket client = relay.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                new Thread(() -> pass(client, server)).start();
                new Thread(() -> pass(server, client)).start();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void pass(Socket from, Socket to) {
        try (from;
                to) {
            new BoundedStream(from.getInputStream(), 100_000).transferTo(to.getOutputStream());
        } catch (IOException hungUp) {
            // The other direction has ended.
        }
    }

    void makeOrders() {
        sql(
                "CREATE TABLE orders (id int PRIMARY KEY, state text, changed " + naive() + ")",
                "INSERT INTO orders VALUES (1, 'new', '2024-01-01 10:00:00'), (2, 'new', '2024-01-02 10:00:00')");
    }

    /** Loads the orders by their time into the table of this name and a d. */
    Decant.Result follow(String stem, String... options) {
        return decant.withTerminal(200)
                .load(
                        stem + "d",
                        Stream.concat(Stream.of(address(), "--since", "changed"), Stream.of(options))
                                .toArray(String[]::new));
    }

    String types(String table) {
        return String.join(" ", decant.rows("SELECT column_type FROM (DESCRIBE " + table + ")"))
                .replace("\"", "");
    }

    /** Each column of a table as its name, its type and its values in the order of the first column. */
    List<String> columns(String table) {
        List<String> columns = new ArrayList<>();
        for (String name : decant.rows("SELECT column_name FROM (DESCRIBE " + table + ")")) {
            String json = decant.output(
                    "sql",
                    "SELECT '%1$s ' || typeof(first(%1$s)) || ': ' || string_agg(coalesce(replace(%1$s::VARCHAR, chr(0), '<NUL>'), 'null'), ' | ' ORDER BY id) AS v FROM %2$s"
                            .formatted(name, table),
                    "-o",
                    "jsonl");
            columns.add(decant.withStdin(json).output("jq", "-r", ".v").stripTrailing());
        }
        return columns;
    }

    void sql(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String one : statements) {
                statement.execute(one);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    List<String> source(String query) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(",");
                for (int number = 1; number <= result.getMetaData().getColumnCount(); number++) {
                    row.add(result.getString(number));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
