package dev.decant.output;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.DuckErrors;
import dev.decant.duckdb.Sql;
import dev.decant.error.Place;
import dev.decant.schema.ColumnType;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A column of a query's result, and the SQL that gives its values to a writer of text.
 *
 * @param position counted from 1; names may repeat, so SQL refers to this
 * @param type as DuckDB spells it
 */
public record ResultColumn(int position, String name, String type) {
    private static final Pattern EXACT_NUMBER =
            Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM|DECIMAL\\([\\d, ]+\\)");

    /** The columns of a query, which is not run. Not by {@code DESCRIBE}, which refuses a {@code PIVOT}. */
    public static List<ResultColumn> allOf(DuckDb duck, String query) {
        try (PreparedStatement statement = duck.connection().prepareStatement(query)) {
            ResultSetMetaData result = statement.getMetaData();
            List<ResultColumn> columns = new ArrayList<>();
            for (int position = 1; position <= result.getColumnCount(); position++) {
                columns.add(new ResultColumn(
                        position, result.getColumnLabel(position), result.getColumnTypeName(position)));
            }
            return columns;
        } catch (SQLException failure) {
            throw DuckErrors.explain(failure, Place.NOWHERE);
        }
    }

    public boolean isExactNumber() {
        return EXACT_NUMBER.matcher(type).matches();
    }

    public boolean isFloat() {
        return type.equals("DOUBLE") || type.equals("FLOAT");
    }

    /** Whether DuckDB may write a bare {@code NaN} or {@code Infinity}, which is not JSON, inside its values. */
    private boolean mayHoldNonFinite() {
        return isNested()
                && ColumnType.of(type).contains(inner -> inner.promoted().equals(ColumnType.DOUBLE));
    }

    private boolean isNested() {
        ColumnType parsed = ColumnType.of(type);
        return parsed.isNested() || parsed.kind() == ColumnType.Kind.VARIANT;
    }

    /** The value as text, or null. Lists, structs and maps become JSON. */
    public String text() {
        String value = "#" + position;
        if (!isNested()) {
            return value + "::VARCHAR";
        }
        String json = "to_json(" + value + ")::VARCHAR";
        if (!mayHoldNonFinite()) {
            return json;
        }
        // Strings are matched too, so that the words inside them are passed over.
        String stringOrWord = Sql.literal("\"((?:[^\"\\\\]|\\\\.)*)\"|(NaN|-?Infinity)");
        return "if(contains(%1$s, 'NaN') OR contains(%1$s, 'Infinity'), regexp_replace(%1$s, %2$s, '\"\\1\\2\"', 'g'), %1$s)"
                .formatted(json, stringOrWord);
    }

    boolean hasZone() {
        return ColumnType.of(type).equals(ColumnType.TIMESTAMPTZ);
    }

    /** Its own type if {@link SqlText} spells that, else text. */
    ColumnType carrier() {
        ColumnType own = isFloat() ? ColumnType.of(type) : ColumnType.of(type).promoted();
        return own.isTemporal() || own.equals(ColumnType.BIGINT) || own.equals(ColumnType.DOUBLE)
                ? own
                : ColumnType.TEXT;
    }

    /** The value in a carrier. For JSON, text that {@link #isBareInJson()} is valid and on one line. */
    String carriedAs(ColumnType carrier, boolean json) {
        if (!carrier.equals(ColumnType.TEXT)) {
            return "#" + position + "::" + carrier.sql();
        }
        if (json && isFloat()) {
            return "CASE WHEN isnan(%1$s) THEN '\"NaN\"' WHEN isinf(%1$s) THEN if(%1$s > 0, '\"Infinity\"', '\"-Infinity\"') ELSE %2$s END"
                    .formatted("#" + position, text());
        }
        // Parsing JSON to drop its line breaks would round its numbers.
        return json && type.equals("JSON") ? "replace(replace(" + text() + ", '\n', ' '), '\r', ' ')" : text();
    }

    /** Whether its text is JSON already, rather than the content of a string. */
    boolean isBareInJson() {
        return isExactNumber() || isFloat() || isNested() || type.equals("BOOLEAN") || type.equals("JSON");
    }
}
