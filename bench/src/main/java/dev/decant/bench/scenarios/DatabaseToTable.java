package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.scenarios.OrdersDatabase.Kind;
import java.io.IOException;
import java.util.Locale;

/** A table of 15 columns out of a database, beside that database's own client piped into DuckDB, which is told the types. */
final class DatabaseToTable implements Scenario {
    static final Scenario POSTGRES =
            new DatabaseToTable(Kind.POSTGRES, "psql COPY", "COPY orders TO STDOUT (FORMAT csv)", "delim = ','");
    static final Scenario MARIADB =
            new DatabaseToTable(Kind.MARIADB, "mariadb", "SELECT * FROM orders", "delim = '\\t', nullstr = 'NULL'");
    static final Scenario SQLITE = new DatabaseToTable(Kind.SQLITE, "sqlite3", "SELECT * FROM orders", "delim = ','");

    private static final long MOST_ROWS = 4_000_000;

    private static final String DUCKDB = """
             | duckdb "COPY (FROM read_csv('/dev/stdin', auto_detect = false, header = false, $DIALECT, columns = $TYPES))
            TO 'orders.parquet'\"""";

    private static final String TYPES = """
            {id: 'bigint', customer: 'bigint', shop: 'bigint', quantity: 'bigint', price: '%1$s', tax: '%1$s', weight: 'double',
            day: 'date', created: 'timestamp', updated: 'timestamp', state: 'text', country: 'text', email: 'text', code: 'text', note: 'text'}""";

    private final Kind kind;
    private final String client;
    private final String export;
    private final String dialect;

    private DatabaseToTable(Kind kind, String client, String export, String dialect) {
        this.kind = kind;
        this.client = client;
        this.export = export;
        this.dialect = dialect;
    }

    @Override
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT) + "-to-table";
    }

    @Override
    public String summary() {
        return "4 M rows of 15 columns out of a database (fewer with a --size under 800MB), beside " + client;
    }

    @Override
    public void run(Bench bench) throws IOException {
        long rows = Math.min(MOST_ROWS, bench.size() / OrdersDatabase.ROW_BYTES);
        try (OrdersDatabase database = new OrdersDatabase(bench, kind)) {
            database.add(rows);
            database.settle();
            Contender load = Contender.of("decant load", "decant load orders \"$DB\" --members orders")
                    .with("DB", database.address);
            bench.compareAsTimed(
                    load.producing(Output.values("FROM 'warehouse/orders/*.parquet'")),
                    Contender.of(client + " | DuckDB", database.client + "'" + export + "'" + DUCKDB)
                            .with("DIALECT", dialect)
                            .with("TYPES", TYPES.formatted(kind.amount))
                            .producing(Output.values("FROM 'orders.parquet'")));
            if (kind == Kind.POSTGRES && bench.includesTenfold()) {
                database.add(9 * rows);
                bench.say("ten times the rows:");
                bench.once(load);
            }
        }
    }
}
