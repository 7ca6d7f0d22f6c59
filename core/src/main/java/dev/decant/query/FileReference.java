package dev.decant.query;

import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.options.DecodeOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.SourceOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.options.TypeOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import dev.decant.source.SourceContext;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.template.Variables;
import dev.decant.unpack.Inputs;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A file that stands in a query in the place of a table, as in {@code FROM 'trips.csv'}. DuckDB would guess its types
 * from a sample, or from the first file of a glob, and round the values that do not fit. So it gets a view instead.
 *
 * @param start where it stands in the query's text
 */
record FileReference(String path, int start, int end) {
    private static final Pattern FILE =
            Pattern.compile("(?is)(?:.*/)?([^/]+?)\\.(?:csv|tsv|json|jsonl|ndjson|xlsx|zip|parquet)(?:\\.gz|\\.zst)?");

    private static final Pattern GLOB = Pattern.compile("[*?\\[]");

    /** Empty if these tokens, a string or a name with dots, do not end as a file's name does. */
    static Optional<FileReference> at(Token first, Token last, String sql) {
        String path = sql.substring(first.start(), last.end());
        if (first.start() == last.start() && path.length() > 1 && "'\"".indexOf(path.charAt(0)) >= 0) {
            String quote = path.substring(0, 1);
            path = path.substring(1, path.length() - 1).replace(quote + quote, quote);
        } else if (first.kind() != Token.Kind.WORD || last.kind() != Token.Kind.WORD) {
            return Optional.empty();
        }
        return FILE.matcher(path).matches()
                ? Optional.of(new FileReference(path, first.start(), last.end()))
                : Optional.empty();
    }

    /** Makes its view, which has the name by which DuckDB lets a query call the file. */
    TableName define(QueryContext context) throws IOException {
        // The shell's queries share a DuckDB, and each has a folder of its own.
        TableName name = new TableName(
                "#file " + start + " " + context.scratch().getFileName(),
                FILE.matcher(path).replaceFirst("$1"));
        if (path.toLowerCase(Locale.ROOT).endsWith(".parquet")) {
            // A query that names Parquet files means them as they are, partition folders included.
            String files = Sql.literal(isRelative(path) ? Sql.unglobbed(context.base()) + "/" + path : path);
            String rows = "FROM read_parquet(" + files + ", union_by_name = true)";
            Views.define(context.duck(), name, rows);
            if (GLOB.matcher(path).find()) {
                refuseRounding(files, Place.of(path), context.duck());
            }
            return name;
        }
        Reporter reporter = context.reporter();
        Variables variables = Variables.of(new TemplateOptions(), Map.of(), Map.of(), new Secrets());
        SourceContext source = SourceContext.reading(
                SourceContext.Use.REVISIT,
                context.base(),
                variables,
                context.environment(),
                InputStream.nullInputStream(),
                reporter);
        Stager stager = new Stager(
                new DecodeOptions(), new ReadOptions(), new JqOptions(), new TypeOptions(), Map.of(), reporter);
        try (Inputs inputs = Inputs.of(List.of(path), new SourceOptions(), new UnpackOptions(), source)) {
            Staged staged =
                    stager.stage(inputs, StageRequest.into(Files.createTempDirectory(context.scratch(), "file")));
            Views.create(context.duck(), List.of(Views.ofStaged(name, staged)));
            return name;
        } catch (DecantException failure) {
            if (failure.failure() == Failure.MISSING) {
                throw failure;
            }
            String remedy = failure.remedy() + "; options apply to a file that is given as an INPUT, or loaded";
            throw new DecantException(failure.failure(), failure.place(), failure.reason(), remedy, failure);
        }
    }

    static boolean isRelative(String path) {
        return !(path.isEmpty() || path.startsWith("~") || path.contains("://") || new File(path).isAbsolute());
    }

    /**
     * A column whose type differs between Parquet files is read as one type from all, which may round values.
     *
     * @param files the first argument of {@code read_parquet}
     */
    static void refuseRounding(String files, Place place, DuckDb duck) {
        Map<String, List<Path>> alike = new LinkedHashMap<>();
        duck.list(
                "SELECT list((name, duckdb_type) ORDER BY column_id)::VARCHAR, file_name FROM parquet_schema(" + files
                        + ") GROUP BY file_name ORDER BY file_name",
                row -> alike.computeIfAbsent(row.getString(1), schema -> new ArrayList<>())
                        .add(Path.of(row.getString(2))));
        if (alike.size() < 2) {
            return;
        }
        Schema united =
                duck.describe("FROM read_parquet(" + files + ", union_by_name = true, hive_partitioning = false)");
        for (List<Path> group : alike.values()) {
            String rows = "FROM " + Sql.readParquet(group);
            for (Column own : duck.describe(rows).columns()) {
                ColumnType common = united.columns().stream()
                        .filter(column -> column.name().equalsIgnoreCase(own.name()))
                        .findFirst()
                        .orElse(own)
                        .type();
                String changed =
                        "SELECT %1$s::VARCHAR %2$s WHERE %1$s IS DISTINCT FROM TRY_CAST(TRY_CAST(%1$s AS %3$s) AS %4$s) LIMIT 1"
                                .formatted(
                                        Sql.name(own.name()),
                                        rows,
                                        common.sql(),
                                        own.type().sql());
                List<String> values = common.equals(own.type()) || common.equals(ColumnType.TEXT)
                        ? List.of()
                        : duck.list(changed, row -> row.getString(1));
                if (!values.isEmpty()) {
                    throw DecantException.badData(
                            place,
                            "column " + own.name() + " is read from all files as " + common
                                    + ", which cannot hold the value " + values.get(0) + " exactly",
                            "give the files as INPUTs, which are typed by every value");
                }
            }
        }
    }
}
