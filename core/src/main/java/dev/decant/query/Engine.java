package dev.decant.query;

import java.io.IOException;

/** Runs SQL somewhere other than DuckDB. It is found through {@link java.util.ServiceLoader}, and cheap to make. */
public interface Engine {
    /** What {@code --engine} holds before any {@code ://}, such as {@code bigquery}. */
    String scheme();

    /**
     * Runs the query and brings its rows back, as Parquet in the context's scratch folder or as a table of its DuckDB.
     *
     * @return a DuckDB query that gives those rows in their order, fit to stand in brackets
     */
    String run(Query query, QueryContext context) throws IOException;
}
