package dev.decant.load;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.Rows;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.model.RowGroups;
import dev.decant.query.Query;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Stops a load whose SQL has grouped some rows of a group, when an earlier run has stored the result of others. */
final class SplitGroups {
    private SplitGroups() {}

    /** Takes the session in which the query has made the result of the input. */
    static void refuse(Rows input, Rows result, Query query, SqlSession session, Attempt attempt, Place table)
            throws IOException {
        if (query.select().hasSetUp()) {
            session.restart();
        }
        String sql = session.prepare(query, attempt.folder("groups"));
        Schema schema = result.schema();
        Path firstFile = input.parts().get(0).file();
        Optional<List<Integer>> positions =
                RowGroups.columnsOf(session.duck(), sql, schema.columns().size(), firstFile);
        if (positions.isEmpty()) {
            return;
        }
        List<Column> key = positions.get().stream().map(schema.columns()::get).toList();
        List<String> names = key.stream().map(Column::name).toList();
        Schema stored = attempt.state().schema();
        if (!stored.names().containsAll(names)) {
            return;
        }
        String group = "";
        if (!key.isEmpty()) {
            List<String> shared = session.duck()
                    .list(
                            "SELECT to_json(fresh)::VARCHAR FROM (SELECT " + Sql.names(names) + " FROM "
                                    + Sql.readParquet(result.files()) + ") AS fresh SEMI JOIN "
                                    + Sql.readParquet(
                                            attempt.fetch(Set.copyOf(names)).files()) + " AS stored ON "
                                    + key.stream()
                                            .map(column -> same(column, stored))
                                            .collect(joining(" AND "))
                                    + " ORDER BY ALL LIMIT 1",
                            row -> row.getString(1));
            if (shared.isEmpty()) {
                return;
            }
            group = " for " + shared.get(0);
        }
        throw DecantException.badData(
                table,
                "the SQL combines rows but sees only this run's, and an earlier run has stored a result" + group,
                "load the plain rows and make the SQL a model; or add --mode replace to run it on all inputs,"
                        + " or --mode append to keep a result of each run");
    }

    /** A column may be about to change its type. */
    private static String same(Column column, Schema stored) {
        ColumnType before = stored.find(column.name()).orElseThrow().type();
        boolean hasText = before.equals(ColumnType.TEXT) || column.type().equals(ColumnType.TEXT);
        String value = Sql.name(column.name()) + (hasText ? "::VARCHAR" : "");
        return "fresh." + value + " IS NOT DISTINCT FROM stored." + value;
    }
}
