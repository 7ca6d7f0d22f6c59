package dev.decant.query;

import dev.decant.cluster.Cluster;
import dev.decant.cluster.Jobs;
import dev.decant.cluster.SqlJob;
import dev.decant.cluster.Submission;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.stage.Staged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Runs Spark SQL on a cluster, over the very files that the tables' commit holds. */
public record ClusterEngine(Cluster cluster) implements Engine {
    @Override
    public String scheme() {
        return cluster.scheme();
    }

    @Override
    public String run(Query query, QueryContext context) throws IOException {
        Map<String, String> variables = new HashMap<>();
        for (String name : query.select().variables()) {
            String value = context.variables().get(name);
            if (value == null) {
                throw Select.noValue(name, query.place());
            }
            variables.put(name, value);
        }
        Path scratch = Files.createTempDirectory(context.scratch(), "spark");
        try (Submission submission =
                cluster.open(query.options().engine, context.environment(), scratch, context.reporter())) {
            Map<String, Path> shared = new HashMap<>();
            List<SqlJob.Table> tables = new ArrayList<>();
            for (StoredTable table : tablesFor(query, context)) {
                String folder = "table-" + tables.size();
                List<Path> files = table.parts().isEmpty()
                        ? List.of(emptyFile(table, scratch.resolve(folder), context))
                        : table.files();
                for (int index = 0; index < files.size(); index++) {
                    shared.put(String.format(Locale.ROOT, "%s/%06d.parquet", folder, index), files.get(index));
                }
                tables.add(new SqlJob.Table(table.name().dataset(), table.name().name(), folder));
            }
            submission.share(shared);
            SqlJob job = new SqlJob(query.select().withParameters(), query.place(), variables, tables);
            SqlJob.Result result = Jobs.submit(job, Submission.Kind.QUERY, SqlJob.Result.class, submission, scratch);
            List<Path> files = new ArrayList<>();
            for (Path file : submission.fetch(result.files())) {
                files.add(Files.move(file, scratch.resolve("result-" + files.size() + ".parquet")));
            }
            StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + Sql.readParquet(files));
            for (int index = 0; index < result.columns().size(); index++) {
                select.add("c" + index + " AS " + Sql.name(result.columns().get(index)));
            }
            return select.toString();
        }
    }

    private static List<StoredTable> tablesFor(Query query, QueryContext context) {
        Map<TableName, StoredTable> tables = new LinkedHashMap<>();
        context.tables().forEach(table -> tables.put(table.name(), table));
        for (TableName name : query.select().tables()) {
            if (name.isRejects() && tables.containsKey(name.owner())) {
                tables.putIfAbsent(name, new StoredTable(name, 0, Staged.REJECTS, List.of()));
            }
        }
        return tables.values().stream()
                .filter(table -> query.select().mayRead(table.name())
                        && !table.schema().columns().isEmpty())
                .toList();
    }

    private static Path emptyFile(StoredTable table, Path file, QueryContext context) throws IOException {
        ParquetCopy.write(context.duck(), Sql.noRows(table.schema()), file);
        return file;
    }
}
