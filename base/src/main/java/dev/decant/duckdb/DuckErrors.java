package dev.decant.duckdb;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns DuckDB's errors into Decant's, with the exit code that fits. */
public final class DuckErrors {
    /** The driver may put lines of its own before the one that names the kind of error. */
    private static final Pattern KIND = Pattern.compile("(?m)^(?:Error: |Query failed: )?([A-Z][A-Za-z ]*) Error: ");

    private static final Pattern LINE_NUMBER = Pattern.compile("(?m)^LINE \\d+: ");

    private DuckErrors() {}

    /** The error to throw for one of DuckDB's; the place names the query, table or file. */
    public static DecantException explain(SQLException error, Place place) {
        String reason = String.valueOf(error.getMessage());
        String kind = "";
        Matcher match = KIND.matcher(reason);
        while (match.find() && (kind.isEmpty() || reason.contains("pending query result"))) {
            kind = match.group(1);
            reason = reason.substring(match.end()).strip();
            match = KIND.matcher(reason);
        }
        return switch (kind) {
            case "Parser", "Binder", "Catalog", "Syntax", "Not implemented", "Missing Extension", "Permission" ->
                new DecantException(Failure.USAGE, place, reason, "correct the SQL", error);
            case "Out of Memory" ->
                new DecantException(
                        Failure.SERVICE,
                        place,
                        "SQL ran out of memory: " + reason.lines().findFirst().orElse(""),
                        "give the query fewer rows or columns at a time, or allow more with --memory",
                        error);
            case "IO" ->
                reason.startsWith("No files found")
                        ? new DecantException(Failure.MISSING, place, reason, "check the path", error)
                        : new DecantException(
                                Failure.SERVICE, place, reason, "check the file, and the disk's free space", error);
            default ->
                new DecantException(Failure.BAD_DATA, place, unnumbered(reason), "correct the SQL or the data", error);
        };
    }

    /** A query runs inside SQL of Decant's own, whose lines DuckDB counts too. Blanks keep the caret in its place. */
    private static String unnumbered(String reason) {
        return LINE_NUMBER
                .matcher(reason)
                .replaceFirst(label -> " ".repeat(label.group().length()));
    }
}
