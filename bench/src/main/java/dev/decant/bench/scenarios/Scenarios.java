package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Scenario;
import java.util.List;

/** Every scenario, in the order of the report. */
public final class Scenarios {
    public static final List<Scenario> ALL = List.of(
            new ZippedTrips(),
            new JsonToTable(),
            new FlattenTracks(),
            new FlattenToTable(),
            new JqPrograms(),
            new JqStartUp(),
            new SqlStartUp(),
            new CsvToJsonLines(),
            new TopAddresses(),
            new ParquetMonths(),
            new ParquetQuery(),
            new NestedParquet(),
            new WarehouseQueries(),
            new NothingNew(),
            new SmallFiles(),
            new DailyLoads(),
            new SmallMerge(),
            new IncrementalModel(),
            new BoundedMemory(),
            new ServePages(),
            new ServeFilters(),
            new ServeMemory(),
            new CsvToPostgres(),
            DatabaseToTable.POSTGRES,
            DatabaseToTable.MARIADB,
            DatabaseToTable.SQLITE,
            new DatabaseIncrements(),
            new VerifyOneCell(),
            new LargeUpload(),
            CsvToTable.TAXI,
            CsvToTable.WIDE,
            new Shapes(),
            new SmallLoads(),
            new ManyPartitions(),
            new Interfaces(),
            new OtherFormats(),
            new LargeDocument(),
            new SeventeenMonths(),
            SparkTrips.AGAINST_SPARK,
            SparkTrips.AGAINST_SCHEMA,
            SparkTrips.SCALING);

    /** Those that the manual's first tables give: each beside its fastest peer. */
    public static final List<String> HEADLINE = List.of(
            "csv-to-table",
            "json-to-table",
            "shapes",
            "flatten-to-table",
            "zipped-trips",
            "flatten",
            "nested-parquet",
            "small-loads",
            "sql-start-up",
            "parquet-query");

    private Scenarios() {}
}
