package dev.decant.load.increment;

import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import java.util.Collection;
import java.util.Comparator;
import java.util.StringJoiner;

/** A row's checksum in SQL. It stays the same when columns are moved, widened, or added with nulls. */
public final class RowDigest {
    private RowDigest() {}

    /** A {@code BIGINT}. MD5 is the same in every version of DuckDB, as its own hash is not. */
    public static String of(Collection<Column> columns) {
        StringJoiner values = new StringJoiner(", ", "concat(", ")").add("''");
        columns.stream()
                .sorted(Comparator.comparing(Column::name))
                .forEach(column ->
                        values.add(Sql.literal(column.name() + "=") + " || to_json(" + spelled(column) + ")::VARCHAR"));
        return "(md5_number_lower(" + values + ") >> 1)::BIGINT";
    }

    private static String spelled(Column column) {
        String name = Sql.name(column.name());
        return switch (column.type().kind()) {
            case DOUBLE, DECIMAL -> "regexp_replace(" + name + "::VARCHAR, '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')";
            case DATE -> "coalesce(TRY_CAST(" + name + " AS TIMESTAMP)::VARCHAR, " + name + "::VARCHAR)";
            default -> column.type().isNested() ? name : name + "::VARCHAR";
        };
    }
}
