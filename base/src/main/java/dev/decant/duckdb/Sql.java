package dev.decant.duckdb;

import static java.util.stream.Collectors.joining;

import dev.decant.schema.Schema;
import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Pattern;

/** Writes names, values and files into SQL so that they mean only themselves. */
public final class Sql {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private Sql() {}

    /** A quoted table or column name. */
    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Quoted names, separated by commas. */
    public static String names(Collection<String> names) {
        return names.stream().map(Sql::name).collect(joining(", "));
    }

    /** A text value. */
    public static String literal(String text) {
        String quoted = '\'' + text.replace("'", "''") + '\'';
        return text.indexOf(0) < 0 ? quoted : '(' + quoted.replace("\0", "' || chr(0) || '") + ')';
    }

    /** A query that gives these columns, and no rows. */
    public static String noRows(Schema schema) {
        return schema.columns().stream()
                .map(column -> "CAST(NULL AS " + column.type().sql() + ") AS " + name(column.name()))
                .collect(joining(", ", "SELECT ", " LIMIT 0"));
    }

    /** An absolute path as a glob that matches only itself. */
    public static String unglobbed(Path path) {
        return WILDCARD.matcher(path.toAbsolutePath().toString()).replaceAll("[$0]");
    }

    /** A list of files to read, none of which is taken for a glob. */
    public static String files(Collection<Path> files) {
        return files.stream().map(file -> literal(unglobbed(file))).collect(joining(", ", "[", "]"));
    }

    /**
     * The rows of Parquet files of one schema, in order. The names of their folders add and change nothing.
     *
     * @param options more arguments of {@code read_parquet}, such as {@code filename = true}
     */
    public static String readParquet(Collection<Path> files, String... options) {
        String more = options.length == 0 ? "" : ", " + String.join(", ", options);
        return "read_parquet(" + files(files) + ", hive_partitioning = false" + more + ")";
    }
}
