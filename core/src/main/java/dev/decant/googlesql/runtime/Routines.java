package dev.decant.googlesql.runtime;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.DuckErrors;
import dev.decant.error.Place;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Gives one DuckDB the Java functions that its queries call. Each gives NULL if an argument is NULL. */
public final class Routines {
    /** What comes before a routine's name in SQL. */
    public static final String PREFIX = "googlesql_";

    /** The same for its variant that gives NULL in place of an error. */
    public static final String SAFE_PREFIX = PREFIX + "safe_";

    private static final Pattern CALL = Pattern.compile(PREFIX + "(safe_)?(\\w+)");
    private static final Map<String, Routine> ALL = new HashMap<>();

    private final DuckDb duck;
    private final Set<String> defined = new HashSet<>();

    private interface Body {
        @Nullable
        Object apply(Row row);
    }

    private record Routine(String parameters, char result, Body body) {}

    /** The arguments of one call. */
    private record Row(DuckDBReadableVector[] vectors, long index) {
        String text(int argument) {
            return vectors[argument].getString(index);
        }

        long integer(int argument) {
            return vectors[argument].getLong(index);
        }

        double real(int argument) {
            return vectors[argument].getDouble(index);
        }

        BigDecimal numeric(int argument) {
            return vectors[argument].getBigDecimal(index);
        }

        boolean truth(int argument) {
            return vectors[argument].getBoolean(index);
        }

        TimeType timeType(int argument) {
            return TimeType.valueOf(text(argument));
        }

        @Nullable
        JsonText found() {
            return JsonPath.find(JsonText.of(text(0)), text(1), truth(2));
        }

        boolean hasNull() {
            for (DuckDBReadableVector vector : vectors) {
                if (vector.isNull(index)) {
                    return true;
                }
            }
            return false;
        }
    }

    static {
        add("multiply", "NN>N", row -> Decimals.fit(row.numeric(0).multiply(row.numeric(1))));
        add("divide", "NN>N", row -> Decimals.divide(row.numeric(0), row.numeric(1), Decimals.SCALE));
        add("div", "NN>N", row -> Decimals.divide(row.numeric(0), row.numeric(1), 0));
        add("mean", "S>N", row -> Decimals.mean(row.text(0).split(",")));
        add("round", "NIS>N", row -> Decimals.fit(Decimals.round(row.numeric(0), row.integer(1), mode(row))));
        add("round_float", "FIS>F", row -> Decimals.round(row.real(0), row.integer(1), mode(row)));
        add("sqrt", "N>N", row -> Decimals.sqrt(row.numeric(0)));
        add("cbrt", "N>N", row -> Decimals.cbrt(row.numeric(0)));
        add("exp", "N>N", row -> Decimals.exp(row.numeric(0)));
        add("ln", "N>N", row -> Decimals.ln(row.numeric(0)));
        add("log", "NN>N", row -> Decimals.log(row.numeric(0), row.numeric(1)));
        add("pow", "NN>N", row -> Decimals.pow(row.numeric(0), row.numeric(1)));
        add("read_numeric", "S>N", row -> Decimals.parse(row.text(0)));
        add("float_to_numeric", "F>N", row -> Decimals.of(row.real(0)));
        add("format_exact", "SN>S", row -> Decimals.format(row.text(0), row.numeric(1)));

        add("upper", "S>S", row -> row.text(0).toUpperCase(Locale.ROOT));
        add("lower", "S>S", row -> row.text(0).toLowerCase(Locale.ROOT));

        add("local", "IS>I", row -> Zones.local(row.integer(0), Zones.named(row.text(1))));
        add("instant", "IS>I", row -> Zones.instant(row.integer(0), Zones.named(row.text(1))));
        add("read_time", "SS>I", row -> row.timeType(1).read(row.text(0)));
        add("read_in_zone", "SS>I", row -> TimeType.readInZone(row.text(0), Zones.named(row.text(1))));
        add("print_in_zone", "IS>S", row -> TimeFormatter.canonical(row.integer(0), Zones.named(row.text(1))));
        add(
                "format_time",
                "SISS>S",
                row -> new TimeFormatter(row.integer(1), Zones.named(row.text(2)), row.timeType(3))
                        .format(row.text(0)));
        add(
                "parse_time",
                "SSSS>I",
                row -> new TimeParser(row.text(1), Zones.named(row.text(2)), row.timeType(3)).parse(row.text(0)));

        // The arguments are the JSON, a path, whether that has the older syntax, and whether the JSON is of type JSON.
        add("json_value", "SSBB>S", row -> JsonText.scalar(row.found(), row.truth(3)));
        add("json_query", "SSBB>S", row -> JsonText.query(row.found(), row.truth(3)));
        add("json_value_array", "SSBB>S", row -> JsonText.scalars(row.found(), row.truth(3)));
        add("json_query_array", "SSBB>S", row -> JsonText.elements(row.found(), row.truth(3)));
        add("json_int64", "S>I", row -> JsonText.of(row.text(0)).toLong());
        add("json_string", "S>S", row -> JsonText.quote(row.text(0)));
        add("parse_json", "S>S", row -> JsonText.parse(row.text(0)));
    }

    public Routines(DuckDb duck) {
        this.duck = duck;
    }

    /** Defines those that some SQL calls. */
    public void defineFor(String sql) {
        for (Matcher call = CALL.matcher(sql); call.find(); ) {
            Routine routine = ALL.get(call.group(2));
            if (routine != null && defined.add(call.group())) {
                define(call.group(), routine, call.group(1) != null);
            }
        }
    }

    /** A signature has a letter for each type: STRING, INT64, FLOAT64, NUMERIC or BOOL. */
    private static void add(String name, String signature, Body body) {
        int arrow = signature.indexOf('>');
        ALL.put(name, new Routine(signature.substring(0, arrow), signature.charAt(arrow + 1), body));
    }

    private static RoundingMode mode(Row row) {
        return switch (row.text(2)) {
            case "ROUND_HALF_AWAY_FROM_ZERO" -> RoundingMode.HALF_UP;
            case "ROUND_HALF_EVEN" -> RoundingMode.HALF_EVEN;
            case "TRUNC" -> RoundingMode.DOWN;
            default -> throw new EvaluationError("there is no rounding mode " + row.text(2));
        };
    }

    private void define(String name, Routine routine, boolean safe) {
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
                DuckDBLogicalType result = type(routine.result())) {
            for (int index = 0; index < routine.parameters().length(); index++) {
                try (DuckDBLogicalType parameter = type(routine.parameters().charAt(index))) {
                    builder.withParameter(parameter);
                }
            }
            builder.withName(name)
                    .withReturnType(result)
                    .withVectorizedFunction((in, out) -> run(routine.body(), safe, in, out))
                    .register(duck.connection());
        } catch (SQLException failure) {
            throw DuckErrors.explain(failure, Place.NOWHERE);
        }
        // The driver lists every function for as long as the process lives, which for a server is long.
        DuckDBDriver.clearFunctionsRegistry();
    }

    private static DuckDBLogicalType type(char letter) throws SQLException {
        return switch (letter) {
            case 'S' -> DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
            case 'I' -> DuckDBLogicalType.of(DuckDBColumnType.BIGINT);
            case 'F' -> DuckDBLogicalType.of(DuckDBColumnType.DOUBLE);
            case 'B' -> DuckDBLogicalType.of(DuckDBColumnType.BOOLEAN);
            default -> DuckDBLogicalType.decimal(Decimals.PRECISION, Decimals.SCALE);
        };
    }

    private static void run(Body body, boolean safe, DuckDBDataChunkReader in, DuckDBWritableVector out) {
        DuckDBReadableVector[] vectors = new DuckDBReadableVector[(int) in.columnCount()];
        for (int index = 0; index < vectors.length; index++) {
            vectors[index] = in.vector(index);
        }
        for (long index = 0; index < in.rowCount(); index++) {
            Row row = new Row(vectors, index);
            try {
                write(row.hasNull() ? null : body.apply(row), out, index);
            } catch (EvaluationError failure) {
                if (!safe || !failure.isBigQuerys) {
                    throw failure;
                }
                out.setNull(index);
            }
        }
    }

    private static void write(@Nullable Object value, DuckDBWritableVector out, long index) {
        if (value instanceof String text) {
            out.setString(index, text);
        } else if (value instanceof Long integer) {
            out.setLong(index, integer);
        } else if (value instanceof Double real) {
            out.setDouble(index, real);
        } else if (value instanceof BigDecimal numeric) {
            out.setBigDecimal(index, numeric);
        } else {
            out.setNull(index);
        }
    }
}
