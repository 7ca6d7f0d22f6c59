package dev.decant.query;

import dev.decant.destination.TableName;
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

    /** A glob, or a partition's folder. */
    private static final Pattern NEEDS_A_LOOK = Pattern.compile("[*?\\[=]");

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
            String options = "";
            if (NEEDS_A_LOOK.matcher(files).find()) {
                ParquetFiles parquet = new ParquetFiles(files, Place.of(path), context.duck());
                parquet.refuseRounding();
                options = parquet.folderOption();
            }
            Views.define(context.duck(), name, "FROM " + ParquetFiles.read(files, options));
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
}
