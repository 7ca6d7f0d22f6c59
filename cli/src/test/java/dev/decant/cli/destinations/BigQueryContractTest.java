package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.duckdb.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link BigQueryFaultsTest} has the faults at each request and job. */
class BigQueryContractTest extends DestinationContract {
    @AutoClose
    FakeBigQuery bigQuery;

    @BeforeEach
    void start(@TempDir Path loads) {
        bigQuery = new FakeBigQuery(loads, uri -> null);
    }

    @AfterEach
    void noScratchTableStays() {
        assertThat(bigQuery.tableNames()).noneMatch(name -> name.matches("d\\._decant_(scratch|next)_.*"));
    }

    @Override
    String to() {
        return "bigquery://p/d";
    }

    @Override
    Decant decant() {
        return bigQuery.serving(super.decant());
    }

    @Override
    String stored(String table) {
        decant().output("sql", "SELECT * FROM `" + table + "`", "--engine", to(), "--out", "stored.parquet");
        return Sql.readParquet(List.of(folder.resolve("stored.parquet")));
    }

    @Test
    void aRecordOfFormatOneLoadsOn() throws IOException {
        assertLoadsOnAfter(
                () -> bigQuery.execute("UPDATE `p.d._decant_loads_t` AS stored SET `entry` = CASE WHEN TRUE THEN"
                        + " REGEXP_REPLACE(entry, r',\"details\":[{][^}]*}', '') END WHERE TRUE"));
    }

    @Test
    void aTableThatWasEmptiedIsLoadedAgain() throws IOException {
        assertLoadedAgainAfter(() -> bigQuery.execute("DELETE FROM `p.d.t` WHERE TRUE"));
    }
}
