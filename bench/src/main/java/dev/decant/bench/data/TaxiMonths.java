package dev.decant.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.YearMonth;

/** {@link TaxiTrips} as monthly Parquet files, with the types, codec and row groups of New York's recent ones. */
public final class TaxiMonths {
    private static final int MONTHS = 24;

    /** About how many times larger the rides are as CSV. */
    private static final int COMPRESSION = 6;

    private static final String MONTH = """
            COPY (SELECT * REPLACE (
                    VendorID::INTEGER AS VendorID,
                    PULocationID::INTEGER AS PULocationID,
                    DOLocationID::INTEGER AS DOLocationID,
                    tpep_pickup_datetime + to_days($1) AS tpep_pickup_datetime,
                    tpep_dropoff_datetime + to_days($1) AS tpep_dropoff_datetime)
                FROM rides)
            TO $2 (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 1048576)""";

    private TaxiMonths() {}

    /** Returns a folder of 24 files, of about this many bytes in all. Real months would make a gigabyte. */
    public static Path parquet(InputCache cache, long size) throws IOException {
        return cache.folder("taxi-months-" + size, folder -> {
            try {
                write(TaxiTrips.csv(cache, size * COMPRESSION / MONTHS), folder);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        });
    }

    private static void write(Path csv, Path folder) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement setUp = duck.createStatement()) {
            setUp.execute("CREATE TABLE rides AS FROM read_csv('"
                    + csv.toString().replace("'", "''") + "', types = {store_and_fwd_flag: 'VARCHAR'})");
            YearMonth first = YearMonth.of(2021, 1);
            for (int index = 0; index < MONTHS; index++) {
                YearMonth month = first.plusMonths(index);
                try (PreparedStatement copy = duck.prepareStatement(MONTH)) {
                    copy.setInt(1, (int)
                            (month.atDay(1).toEpochDay() - first.atDay(1).toEpochDay()));
                    copy.setString(2, folder.resolve(month + ".parquet").toString());
                    copy.execute();
                }
            }
        }
    }
}
