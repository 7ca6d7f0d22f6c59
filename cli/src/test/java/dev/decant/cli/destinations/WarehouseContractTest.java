package dev.decant.cli.destinations;

import dev.decant.duckdb.Sql;

/** The warehouse has no connection to break; {@link KillTest} and {@link FullDiskTest} have its faults. */
class WarehouseContractTest extends DestinationContract {
    @Override
    String to() {
        return "warehouse";
    }

    @Override
    String stored(String table) {
        return "read_parquet(" + Sql.literal(folder + "/warehouse/" + table + "/**/*.parquet")
                + ", hive_partitioning = false)";
    }
}
