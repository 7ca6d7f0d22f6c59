package dev.decant.bench.scenarios;

import dev.decant.bench.data.Trips;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Measurement;
import dev.decant.bench.harness.Output;
import dev.decant.bench.harness.Scenario;
import dev.decant.bench.harness.SparkCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The main job on a standalone cluster. Times are whole commands, with the start of the driver and the executors. */
record SparkTrips(String name, String summary, boolean scaling) implements Scenario {
    static final Scenario AGAINST_SPARK = new SparkTrips(
            "spark-trips", "trips flattened on two one-core workers, against Spark's own JSON reader", false);
    static final Scenario SCALING =
            new SparkTrips("spark-scaling", "the same on one worker and on two, and the driver's memory", true);

    private static final String SCHEMA = """
(_id STRUCT<`$oid`: STRING>, user_day_code STRING, user_type BIGINT, ageRange BIGINT, zip_code STRING,
 idunplug_station BIGINT, idunplug_base BIGINT, idplug_station BIGINT, idplug_base BIGINT,
 unplug_hourTime STRUCT<`$date`: STRING>, travel_time BIGINT,
 track STRUCT<features: ARRAY<STRUCT<geometry: STRUCT<coordinates: ARRAY<DOUBLE>>,
   properties: STRUCT<var: STRING, speed: DOUBLE, secondsfromstart: BIGINT>>>>)
""";
    private static final String SELECT = """
SELECT _id.`$oid` AS trip, user_day_code, user_type, ageRange, zip_code, idunplug_station, idunplug_base,
       idplug_station, idplug_base, timestamp(unplug_hourTime.`$date`) AS started, travel_time,
       point.geometry.coordinates[0] AS longitude, point.geometry.coordinates[1] AS latitude,
       point.properties.var, point.properties.speed, point.properties.secondsfromstart
FROM trips LATERAL VIEW explode(track.features) AS point
""";

    @Override
    public void run(Bench bench) throws IOException {
        Path trips = Trips.plain(bench.inputs(), bench.size());
        try (SparkCluster cluster = new SparkCluster(bench)) {
            Contender two = decant("decant, two workers", cluster.address(), trips);
            if (!scaling) {
                bench.compare(
                        two,
                        spark(cluster, "Spark, inferring the schema", "", trips),
                        spark(cluster, "Spark, told the schema", SCHEMA, trips));
                return;
            }
            List<Measurement> costs = bench.compare(
                    two,
                    decant("decant, one worker", cluster.address() + "?spark.cores.max=1", trips),
                    decant("decant, embedded", "duckdb", trips));
            // The driver is the largest process that the command starts.
            Measurement small = bench.once(
                    decant("two workers, 10 MB", cluster.address(), Trips.plain(bench.inputs(), 10_000_000)));
            bench.say(
                    "less that start-up, two workers are %.2fx one",
                    (costs.get(1).seconds() - small.seconds()) / (costs.get(0).seconds() - small.seconds()));
        }
    }

    private static Contender decant(String label, String engine, Path trips) {
        return Contender.of(label, "decant load points \"$TRIPS\" --jq \"$PROGRAM\" --engine \"$ENGINE\"")
                .with("TRIPS", trips)
                .with("PROGRAM", ZippedTrips.PROGRAM)
                .with("ENGINE", engine)
                .producing(Output.rows("FROM 'warehouse/points/*.parquet'"));
    }

    private static Contender spark(SparkCluster cluster, String label, String schema, Path trips) {
        return cluster.peer(label, "\"$VIEW\" \"INSERT OVERWRITE DIRECTORY '$PWD/points' USING parquet $SELECT\"")
                .with("VIEW", "CREATE TEMPORARY VIEW trips " + schema + " USING json OPTIONS (path '" + trips + "')")
                .with("SELECT", SELECT)
                .producing(Output.rows("FROM 'points/*.parquet'"));
    }
}
