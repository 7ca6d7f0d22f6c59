package dev.decant.query;

import java.io.IOException;
import java.util.Map;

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

    /** A sign that changes with the engine's own tables that the query reads; empty if it reads only the context's. */
    default String stamp(Query query, Map<String, String> variables, Map<String, String> environment)
            throws IOException {
        return "";
    }
}
