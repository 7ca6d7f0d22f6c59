package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A throwaway database with the table orders, of 15 columns. */
final class OrdersDatabase implements Closeable {
    /** The kinds of database, each with the types of an amount and of a time, and the SQL for a day and two times. */
    enum Kind {
        POSTGRES(
                "decimal(10,2)",
                "timestamp",
                "date '2020-01-01' + (i / 3000)::int",
                "timestamp '2020-01-01' + i * 29 * interval '1 s'",
                "timestamp '2020-01-01' + (i * 29 + i * 17 % 9973) * interval '1 s'"),
        MARIADB(
                "decimal(10,2)",
                "datetime",
                "DATE '2020-01-01' + INTERVAL i DIV 3000 DAY",
                "DATE '2020-01-01' + INTERVAL i * 29 SECOND",
                "DATE '2020-01-01' + INTERVAL i * 29 + i * 17 % 9973 SECOND"),
        SQLITE(
                "double",
                "datetime",
                "date(1577836800 + i / 3000 * 86400, 'unixepoch')",
                "datetime(1577836800 + i * 29, 'unixepoch')",
                "datetime(1577836800 + i * 29 + i * 17 % 9973, 'unixepoch')");

        final String amount;
        private final String time;
        private final String values;

        Kind(String amount, String time, String day, String created, String updated) {
            this.amount = amount;
            this.time = time;
            this.values = VALUES.formatted(day, created, updated);
        }
    }

    /** A row takes about so much of --size. */
    static final int ROW_BYTES = 200;

    /** With the types of an amount and of a time. */
    private static final String COLUMNS = """
            id bigint, customer bigint, shop int, quantity int, price %1$s, tax %1$s, weight double precision, day date,
            created %2$s, updated %2$s, state varchar(9), country varchar(2), email varchar(40), code varchar(20), note varchar(60)""";

    /** Over the numbers i, with the SQL for a day and for two times. */
    private static final String VALUES = """
            SELECT i, i * 7919 %% 1000003, i %% 300, i * 31 %% 17, i * 613 %% 99991 / 100.0, i * 89 %% 1999 / 100.0, i * 37 %% 80021 / 8.0,
                %s, %s, %s, CASE i * 13 %% 7 WHEN 0 THEN 'open' WHEN 1 THEN 'returned' ELSE 'paid' END,
                CASE i * 11 %% 5 WHEN 0 THEN 'ES' WHEN 1 THEN 'PT' WHEN 2 THEN 'FR' ELSE 'DE' END,
                'user' || (i * 7919 %% 1000003) || '@example.org',
                'C-' || (i * 2654435761 %% 4294967296), CASE WHEN i %% 3 > 0 THEN 'leave parcel ' || (i * 97 %% 50021) || ' at the door' END""";

    final String address;

    /** The command of its own client, which takes SQL as its last argument. */
    final String client;

    private final Bench bench;
    private final Kind kind;
    private final @Nullable DatabaseServer server;
    private long rows;

    OrdersDatabase(Bench bench, Kind kind) throws IOException {
        this.bench = bench;
        this.kind = kind;
        String columns = COLUMNS.formatted(kind.amount, kind.time);
        if (kind == Kind.POSTGRES) {
            server = DatabaseServer.postgres(bench);
            address = "postgresql://bench@127.0.0.1:" + server.port() + "/postgres";
            client = "psql -qXv ON_ERROR_STOP=1 " + address + " -c ";
            execute("CREATE UNLOGGED TABLE orders (" + columns + ")");
        } else if (kind == Kind.MARIADB) {
            server = DatabaseServer.mariadb(bench);
            address = "mysql://root@127.0.0.1:" + server.port() + "/test";
            client = "mariadb --no-defaults -h 127.0.0.1 -P " + server.port() + " -u root --quick -BN test -e ";
            execute("CREATE TABLE orders (" + columns + ", PRIMARY KEY (id))");
        } else {
            server = null;
            address = bench.newFolder().resolve("shop.db").toString();
            client = "sqlite3 -csv '" + address + "' ";
            execute("CREATE TABLE orders (" + columns + ")");
        }
    }

    /** Adds rows, with higher ids and later times of creation than it has. */
    void add(long count) throws IOException {
        String numbers = switch (kind) {
            case POSTGRES -> "generate_series(%s::bigint, %s) i";
            case MARIADB -> "(SELECT seq AS i FROM seq_%s_to_%s) numbers";
            case SQLITE -> "(SELECT value AS i FROM generate_series(%s, %s))";
        };
        execute((kind == Kind.MARIADB ? "SET sql_mode = 'PIPES_AS_CONCAT'; " : "") + "INSERT INTO orders " + kind.values
                + " FROM " + numbers.formatted(rows + 1, rows + count));
        rows += count;
    }

    /** Does the upkeep that a server would otherwise do while something is timed. */
    void settle() throws IOException {
        if (kind == Kind.POSTGRES) {
            execute("VACUUM ANALYZE");
            execute("CHECKPOINT");
        }
    }

    void execute(String sql) throws IOException {
        bench.run(Contender.of("prepare", client + "\"$SQL\"").with("SQL", sql), bench.newFolder());
    }

    @Override
    public void close() throws IOException {
        if (server != null) {
            server.close();
        }
    }
}
