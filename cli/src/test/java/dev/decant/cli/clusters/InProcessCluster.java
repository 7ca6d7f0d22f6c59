package dev.decant.cli.clusters;

import dev.decant.cluster.Cluster;
import dev.decant.cluster.Jobs;
import dev.decant.cluster.Runner;
import dev.decant.cluster.SharedFolder;
import dev.decant.cluster.SqlJob;
import dev.decant.cluster.Submission;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code --engine tasks://BYTES}: a cluster's jobs without Spark. It does every task twice, as a speculating one may. */
public final class InProcessCluster implements Cluster {
    /** For the service loader. */
    public InProcessCluster() {}

    @Override
    public String scheme() {
        return "tasks";
    }

    @Override
    public Submission open(String address, Map<String, String> environment, Path scratch, Reporter reporter) {
        return new Submission() {
            @Override
            public void share(Map<String, Path> files) throws IOException {
                for (Map.Entry<String, Path> file : files.entrySet()) {
                    Path link = scratch.resolve(file.getKey());
                    Files.createDirectories(link.getParent());
                    Files.createSymbolicLink(link, file.getValue().toAbsolutePath());
                }
            }

            @Override
            public void run(Kind kind) throws IOException {
                Jobs.run(SharedFolder.local(scratch), new Twice(scratch));
            }

            @Override
            public List<Path> fetch(List<String> names) {
                return names.stream().map(scratch::resolve).toList();
            }

            @Override
            public long taskBytes() {
                return Long.parseLong(address.substring("tasks://".length()));
            }

            @Override
            public void close() {
                // The scratch folder is the load's to delete.
            }
        };
    }

    private record Twice(Path folder) implements Runner {
        @Override
        public List<byte[]> run(List<byte[]> tasks) {
            List<byte[]> first = tasks.stream().map(Jobs::perform).toList();
            tasks.forEach(Jobs::perform);
            return first;
        }

        /** DuckDB stands in for Spark SQL. */
        @Override
        public SqlJob.Result query(SqlJob job) {
            try (DuckDb duck = DuckDb.open()) {
                for (SqlJob.Table table : job.tables()) {
                    duck.execute("CREATE VIEW " + table.name() + " AS FROM '" + folder.resolve(table.folder())
                            + "/*.parquet'");
                }
                List<String> names = duck.describe(job.sql()).names();
                String numbered = IntStream.range(0, names.size())
                        .mapToObj(index -> "c" + index)
                        .collect(Collectors.joining(","));
                ParquetCopy.write(duck, "FROM (" + job.sql() + ") AS t(" + numbered + ")", folder.resolve("rows"));
                return new SqlJob.Result(List.copyOf(names), List.of("rows"));
            }
        }
    }
}
