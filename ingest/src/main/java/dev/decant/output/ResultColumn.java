package dev.decant.output;

import dev.decant.duck.DuckDb;
import dev.decant.duck.DuckErrors;
import dev.decant.duck.Sql;
import dev.decant.error.Place;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A column of a query's result, and the SQL that spells its values in each text format. DuckDB does that on every core,
 * and Java only passes lines on.
 *
 * @param position counted from 1; names may repeat, so SQL refers to this
 * @param type as DuckDB spells it
 */
public record ResultColumn(int position, String name, String type) {
    private static final Pattern EXACT_NUMBER =
            Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM|DECIMAL\\([\\d, ]+\\)");
    private static final Pattern PLAIN = Pattern.compile("BOOLEAN|DATE|TIME[A-Z_ ]*|INTERVAL|UUID");
    private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION).*|VARIANT|.*]");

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
        return isNested() && (type.contains("DOUBLE") || type.contains("FLOAT"));
    }

    private boolean isNested() {
        return NESTED.matcher(type).matches();
    }

    /** Whether its text never needs quoting or escaping. */
    private boolean isPlain() {
        return isExactNumber() || isFloat() || PLAIN.matcher(type).matches();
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

    /** The value as a CSV cell, or null. */
    String csv(boolean quoteAll) {
        if (isPlain()) {
            return quoteAll ? "'\"' || " + text() + " || '\"'" : text();
        }
        String quoted = "'\"' || replace(" + text() + ", '\"', '\"\"') || '\"'";
        String needsQuotes =
                "%1$s = '' OR contains(%1$s, ',') OR contains(%1$s, '\"') OR contains(%1$s, '\n') OR contains(%1$s, '\r')";
        return quoteAll ? quoted : "if(" + needsQuotes.formatted(text()) + ", " + quoted + ", " + text() + ")";
    }

    /** The value as a TSV cell, or null. */
    String tsv() {
        return isPlain()
                ? text()
                : "replace(replace(replace(replace(" + text()
                        + ", '\\', '\\\\'), '\t', '\\t'), '\n', '\\n'), '\r', '\\r')";
    }

    /** The value as JSON on one line, never null. */
    String json() {
        String json;
        if (isExactNumber() || isNested() || type.equals("BOOLEAN")) {
            json = text();
        } else if (isFloat()) {
            json =
                    "CASE WHEN isnan(%1$s) THEN '\"NaN\"' WHEN isinf(%1$s) THEN if(%1$s > 0, '\"Infinity\"', '\"-Infinity\"') ELSE %2$s END"
                            .formatted("#" + position, text());
        } else if (type.equals("JSON")) {
            // Parsing it to drop the line breaks would round its numbers.
            json = "replace(replace(" + text() + ", '\n', ' '), '\r', ' ')";
        } else {
            json = isPlain() ? "'\"' || " + text() + " || '\"'" : "to_json(" + text() + ")::VARCHAR";
        }
        return "coalesce(" + json + ", 'null')";
    }
}
