package dev.decant.options;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The sql stage: a query over the rows that a run loads, or the whole definition of a model. */
public final class SqlOptions {
    @Option(
            names = "--sql",
            paramLabel = "QUERY",
            description = "A SELECT over 'input', the rows that this run loads. Its result is what is stored.")
    public @Nullable String query;

    @Option(names = "--sql-file", paramLabel = "FILE", description = "Read the query from a file.")
    public @Nullable Path file;

    @Option(
            names = "--each-sql",
            paramLabel = "QUERY",
            description =
                    "Read the input once for each row of this query over the warehouse, whose columns stand in it as placeholders, as in /orders/$${id}/items.")
    public @Nullable String each;

    @Option(
            names = "--incremental",
            paramLabel = "COLUMN",
            description =
                    "For a model: compute again only those values of this column, such as a day, whose rows have changed in the tables that it reads.")
    public @Nullable String incremental;

    public boolean isGiven() {
        return query != null || file != null;
    }
}
