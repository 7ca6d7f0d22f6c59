package dev.decant.load;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Words;
import dev.decant.schema.Part;
import dev.decant.stage.RejectLimit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A query's result without its rows that have a null key, and the run's rejects with them. */
record KeylessRows(Rows rest, List<Part> rejects) {
    private static final String SOURCE = "--sql";

    static KeylessRows setAside(
            Rows rows, List<String> key, List<Part> rejected, RejectLimit limit, DuckDb duck, Path folder) {
        String all = " FROM " + Sql.readParquet(rows.files()) + " AS \"#row\" WHERE ";
        String isNull = key.stream().map(name -> Sql.name(name) + " IS NULL").collect(joining(" OR ", "(", ")"));
        long keyless = duck.count("SELECT count(*)" + all + isNull);
        if (keyless == 0) {
            return new KeylessRows(rows, rejected);
        }
        String reason = "the key " + String.join(", ", key) + " is null";
        long keyed = rows.count() - keyless;
        if (limit.isExceeded(rejected.stream().mapToLong(Part::rows).sum() + keyless, keyed)) {
            throw DecantException.badData(
                    Place.of(SOURCE),
                    reason + " in " + Words.count(keyless, "row") + " of the result",
                    "give them a key, leave them out with WHERE, or allow that many with --max-rejects");
        }
        List<Part> rejects = new ArrayList<>(rejected);
        rejects.add(write(
                "SELECT " + Sql.literal(SOURCE) + " AS input, NULL::BIGINT AS line, " + Sql.literal(reason)
                        + " AS reason, to_json(\"#row\")::VARCHAR AS raw" + all + isNull,
                duck,
                folder.resolve("keyless.parquet")));
        List<Part> rest = keyed == 0
                ? List.of()
                : List.of(write("SELECT *" + all + "NOT " + isNull, duck, folder.resolve("keyed.parquet")));
        return new KeylessRows(new Rows(rows.schema(), rest), rejects);
    }

    private static Part write(String query, DuckDb duck, Path file) {
        return new Part(file, ParquetCopy.write(duck, query, file).rows(), "");
    }
}
