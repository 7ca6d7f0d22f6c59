package dev.decant.cli;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.query.Query;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers a query that is written as another tool would take it. */
final class QueryHints {
    private QueryHints() {}

    static void refuseFile(String query, Path workingFolder) {
        if (query.indexOf(' ') < 0 && new File(workingFolder.toFile(), query).isFile()) {
            throw DecantException.usage(
                    "'" + query + "' is a file, and the query comes first",
                    query.endsWith(".sql") ? fromFile(query) : "write one before it, as in 'FROM input' " + query);
        }
    }

    /** The remedy for a query that lies in a file. */
    static String fromFile(String name) {
        return "pass the file's text, as in decant sql \"$(cat " + name + ")\"";
    }

    /** Gives any other error back as it is. */
    static DecantException explain(Query query, DecantException error) {
        if (error.failure() != Failure.USAGE
                || !query.options().isLocal()
                || query.options().isGoogleSql()) {
            return error;
        }
        return (error.reason().startsWith("syntax error") ? forSyntax(query.text()) : forQuotes(query.text(), error))
                .map(remedy -> new DecantException(Failure.USAGE, error.place(), error.reason(), remedy, error))
                .orElse(error);
    }

    private static Optional<String> forSyntax(String query) {
        if (query.matches("(\\.\\w|\\\\d).*")) {
            return Optional.of("SHOW ALL TABLES lists the tables, and DESCRIBE name the columns of one");
        }
        if (query.matches("[\\w.]+")) {
            return Optional.of("to see a table, write 'FROM " + query + "'");
        }
        if (query.contains("`")) {
            return Optional.of("quote a name as \"name\"; if this is BigQuery's SQL, add --dialect bigquery");
        }
        Matcher file = Pattern.compile("(?i)\\b(?:FROM|JOIN)\\s+([\\w.]*[-/*][\\w./*-]*\\.\\w+)")
                .matcher(query);
        return file.find()
                ? Optional.of("write FROM input, and name " + file.group(1) + " after the query")
                : Optional.empty();
    }

    private static Optional<String> forQuotes(String query, DecantException error) {
        Matcher unknown = Pattern.compile("Referenced column (\"[^\"]+\")").matcher(error.reason());
        boolean isCompared = unknown.lookingAt()
                && Pattern.compile("(?i)(=|<>|\\bLIKE|\\bIN\\s*\\()\\s*" + Pattern.quote(unknown.group(1)))
                        .matcher(query)
                        .find();
        return isCompared
                ? Optional.of("double quotes name a column; write text as "
                        + unknown.group(1).replace('"', '\''))
                : Optional.empty();
    }
}
