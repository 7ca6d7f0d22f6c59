package dev.decant.bench.scenarios;

import dev.decant.bench.data.Trips;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Neither program is told anything about the input. They lay the track out differently, Decant as JSON and DuckDB as
 * nested columns, so the check reads both into one shape.
 */
final class JsonToTable implements Scenario {
    private static final String PLAIN_COLUMNS = "user_day_code, idplug_base, user_type, idunplug_base, travel_time,"
            + " idunplug_station, agerange, idplug_station, zip_code";
    private static final String FEATURES = "STRUCT(geometry STRUCT(type VARCHAR, coordinates DOUBLE[]), type VARCHAR,"
            + " properties STRUCT(var VARCHAR, speed DOUBLE, secondsfromstart BIGINT))[]";

    @Override
    public String name() {
        return "json-to-table";
    }

    @Override
    public String summary() {
        return "plain NDJSON into a table, with no options";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path trips = Trips.plain(bench.inputs(), bench.size());
        bench.compare(
                Contender.of("decant load", "decant load trips \"$TRIPS\"")
                        .with("TRIPS", trips)
                        .producing(Output.rows("SELECT _id, unplug_hourtime, track_type, track_features::JSON::"
                                + FEATURES + ", " + PLAIN_COLUMNS + " FROM 'warehouse/trips/*.parquet'")),
                Contender.of("DuckDB COPY", "duckdb \"COPY (FROM read_json('$TRIPS')) TO 'trips.parquet'\"")
                        .with("TRIPS", trips)
                        .producing(
                                Output.rows("SELECT _id.\"$oid\", unplug_hourTime.\"$date\"::TIMESTAMPTZ, track.type,"
                                        + " track.features, " + PLAIN_COLUMNS + " FROM 'trips.parquet'")));
    }
}
