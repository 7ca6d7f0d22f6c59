package dev.decant.connectors.files;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a destination's files are written, and read back. */
record FileFormat(Kind kind, String extension) {
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(parquet|(csv|jsonl)(\\.gz)?)$");

    /** The formats, by their extensions. */
    enum Kind {
        PARQUET,
        CSV,
        JSONL
    }

    static Optional<FileFormat> of(String path) {
        Matcher found = EXTENSION.matcher(path);
        if (!found.find()) {
            return Optional.empty();
        }
        Kind kind = found.group(2) == null
                ? Kind.PARQUET
                : Kind.valueOf(found.group(2).toUpperCase(Locale.ROOT));
        return Optional.of(new FileFormat(kind, found.group().toLowerCase(Locale.ROOT)));
    }

    /** Returns the number of rows. The file's name ends in the extension. */
    long write(DuckDb duck, String query, Path file, Reporter reporter) throws IOException {
        if (kind == Kind.PARQUET) {
            return ParquetCopy.write(duck, query, file).rows();
        }
        OutputOptions options = new OutputOptions();
        options.file = file;
        try (Output output = Output.open(options, file, OutputStream.nullOutputStream(), 0)) {
            long rows = ResultWriter.write(duck, query, output, reporter);
            output.commit();
            return rows;
        }
    }

    /** What reads a file in SQL. Text formats give text, and the file may lack some of the columns. */
    String reader(Path file, Schema schema) {
        String files = Sql.files(List.of(file));
        return switch (kind) {
            case PARQUET -> Sql.readParquet(List.of(file));
            case CSV ->
                "read_csv(" + files + ", header = true, all_varchar = true, delim = ',', quote = '\"',"
                        + " escape = '\"', allow_quoted_nulls = false, hive_partitioning = false)";
            case JSONL ->
                "read_json(" + files + ", format = 'newline_delimited', hive_partitioning = false, columns = {"
                        + schema.names().stream()
                                .map(name -> Sql.literal(name) + ": 'VARCHAR'")
                                .collect(Collectors.joining(", "))
                        + "})";
        };
    }
}
