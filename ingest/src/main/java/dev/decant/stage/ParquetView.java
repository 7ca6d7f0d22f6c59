package dev.decant.stage;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.flow.Input;
import dev.decant.flow.InputSet;
import dev.decant.format.Readers;
import dev.decant.format.parquet.ParquetColumn;
import dev.decant.format.parquet.ParquetFile;
import dev.decant.format.parquet.ParquetReader;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Precision;
import dev.decant.schema.SourcePath;
import dev.decant.typing.convert.PlainText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A query that reads Parquet files where they lie, and gives the rows that staging them would. There is one only if
 * their types leave the typer nothing to decide.
 */
final class ParquetView {
    /** Each change of schema adds a level to the query. */
    private static final int MOST_RUNS = 100;

    private static final int MOST_PLANNED_FILES = 256;
    private static final int TEXTS_SAMPLED = 256;

    /**
     * Files that follow each other and have the same columns, of which those that are needed are kept by name.
     *
     * @param structs those whose members are among the columns
     */
    private record Run(
            ByteBuffer schema, Map<String, ParquetColumn> columns, List<ParquetColumn> structs, List<Path> files) {
        void keep(ParquetColumn column, SourcePath source, Predicate<String> needed) {
            String name = source.columnName();
            if (!needed.test(name)) {
                return;
            }
            if (column.members().isEmpty()) {
                require(columns.put(name, column) == null);
                return;
            }
            structs.add(column);
            for (ParquetColumn member : column.members()) {
                // It may be one of MongoDB's wrappers.
                require(!member.name().startsWith("$"));
                keep(member, source.child(member.name()), needed);
            }
        }

        String from() {
            return " FROM " + Sql.readParquet(files);
        }

        /** Only under this option does DuckDB plan by the statistics of all the files, and so group small integers by an array. */
        String fromWithStatistics() {
            return files.size() > MOST_PLANNED_FILES
                    ? from()
                    : " FROM " + Sql.readParquet(files, "union_by_name = true");
        }
    }

    /** One run's share of a column. */
    private record Share(ParquetColumn column, ColumnType type, String from) {
        boolean has(DuckDb duck, String condition) {
            return duck.count("SELECT count(*) FROM (SELECT 1" + from + " WHERE " + condition.replace("$", column.sql())
                            + " LIMIT 1)")
                    > 0;
        }
    }

    private static final class NeedsStaging extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NeedsStaging() {
            super(null, null, false, false);
        }
    }

    private ParquetView() {}

    static Optional<String> of(InputSet inputs, Readers readers, Predicate<String> needed) throws IOException {
        try {
            List<Run> runs = new ArrayList<>();
            inputs.forEach(input -> add(input, readers, needed, runs));
            require(!runs.isEmpty());
            // A file that was spooled for its visit is gone by now.
            runs.forEach(run -> require(run.files().stream().allMatch(Files::exists)));
            return Optional.of(query(runs));
        } catch (NeedsStaging e) {
            return Optional.empty();
        }
    }

    private static void add(Input input, Readers readers, Predicate<String> needed, List<Run> runs) throws IOException {
        require(input.containers().isEmpty() && readers.isParquet(input));
        ByteBuffer schema = ParquetFile.schemaIfSound(input.file(), name -> needed.test(ColumnNames.normalize(name)))
                .orElseThrow(NeedsStaging::new);
        Run run = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (run == null || !run.schema().equals(schema)) {
            require(runs.size() < MOST_RUNS);
            run = new Run(schema, new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
            runs.add(run);
            try (ParquetReader reader = readers.parquet(input)) {
                for (ParquetColumn column : reader.columns()) {
                    run.keep(column, SourcePath.of(column.name()), needed);
                }
            }
        }
        run.files().add(input.file());
    }

    private static String query(List<Run> runs) {
        Set<String> names = new LinkedHashSet<>();
        runs.forEach(run -> names.addAll(run.columns().keySet()));
        List<Column> columns = new ArrayList<>();
        try (DuckDb duck = DuckDb.openForScans()) {
            for (Run run : runs) {
                // A struct that drifts, or that is always null, need not be split.
                for (ParquetColumn struct : run.structs()) {
                    require(runs.size() == 1 && new Share(struct, ColumnType.JSON, run.from()).has(duck, "$ NOTNULL"));
                }
            }
            names.forEach(name -> columns.add(Column.of(name, settle(shares(name, runs), duck))));
        }
        if (columns.isEmpty()) {
            // The query only counts rows, and SQL has no table without columns.
            columns.add(Column.of("no column", ColumnType.TEXT));
        }
        StringJoiner query = new StringJoiner(" UNION ALL ");
        for (Run run : runs) {
            StringJoiner select = new StringJoiner(", ", "SELECT ", run.fromWithStatistics());
            for (Column column : columns) {
                ParquetColumn source = run.columns().get(column.name());
                select.add((source == null ? "NULL" : source.exactSql()) + "::"
                        + column.type().sql() + " AS " + Sql.name(column.name()));
            }
            query.add(select.toString());
        }
        return query.toString();
    }

    private static List<Share> shares(String name, List<Run> runs) {
        List<Share> shares = new ArrayList<>();
        for (Run run : runs) {
            ParquetColumn column = run.columns().get(name);
            if (column != null) {
                ColumnType type = column.type();
                if (type == null || type.equals(ColumnType.JSON)) {
                    throw new NeedsStaging();
                }
                shares.add(new Share(column, type, run.from()));
            }
        }
        return shares;
    }

    /** Looks at values only where the types differ, or say too little. */
    private static ColumnType settle(List<Share> all, DuckDb duck) {
        List<Share> shares = typesOf(all).size() == 1
                ? all
                : all.stream().filter(share -> share.has(duck, "$ NOTNULL")).toList();
        Set<ColumnType> types = typesOf(shares);
        boolean mixesNumbers = types.equals(Set.of(ColumnType.BIGINT, ColumnType.DOUBLE));
        require(types.size() <= 1 || mixesNumbers);
        for (Share share : shares) {
            if (share.column().isNanoseconds()) {
                require(!share.has(duck, "epoch_ns($) % 1000 <> 0"));
            } else if (mixesNumbers && share.type().equals(ColumnType.BIGINT)) {
                require(!share.has(duck, "NOT " + Precision.fitsDouble("$")));
            }
        }
        require(!types.contains(ColumnType.TEXT) || staysText(shares, duck));
        return mixesNumbers ? ColumnType.DOUBLE : types.stream().findAny().orElse(ColumnType.TEXT);
    }

    private static boolean staysText(List<Share> shares, DuckDb duck) {
        for (Share share : shares) {
            String text = share.column().sql();
            List<String> sample = duck.list(
                    "SELECT " + text + share.from() + " WHERE " + text + " <> '' LIMIT " + TEXTS_SAMPLED,
                    row -> row.getString(1));
            if (!sample.isEmpty()) {
                return PlainText.isProvenBy(sample);
            }
        }
        return true;
    }

    private static Set<ColumnType> typesOf(List<Share> shares) {
        return shares.stream().map(Share::type).collect(Collectors.toSet());
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new NeedsStaging();
        }
    }
}
