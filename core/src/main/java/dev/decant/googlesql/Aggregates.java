package dev.decant.googlesql;

import java.util.Set;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.statement.select.AllColumns;

/** Writes one call of an aggregate or window function. */
final class Aggregates {
    static final Set<String> NAMES = Set.of("""
            ANY_VALUE APPROX_COUNT_DISTINCT APPROX_QUANTILES APPROX_TOP_COUNT ARRAY_AGG ARRAY_CONCAT_AGG AVG BIT_AND
            BIT_OR BIT_XOR CORR COUNT COUNTIF COVAR_POP COVAR_SAMP LOGICAL_AND LOGICAL_OR MAX MAX_BY MIN MIN_BY
            STDDEV STDDEV_POP STDDEV_SAMP STRING_AGG SUM VARIANCE VAR_POP VAR_SAMP
            CUME_DIST DENSE_RANK FIRST_VALUE LAG LAST_VALUE LEAD NTH_VALUE NTILE PERCENTILE_CONT PERCENTILE_DISC
            PERCENT_RANK RANK ROW_NUMBER""".split("\\s+"));

    private static final Set<String> ORDERED = Set.of("ARRAY_AGG", "ARRAY_CONCAT_AGG", "STRING_AGG");
    private static final Set<String> EITHER_WAY_WITH_NULLS =
            Set.of("ARRAY_AGG", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE");

    private final Call call;
    private final Call.Clauses clauses;
    private final Expressions expressions;
    private final boolean ignoresNulls;

    Aggregates(Call call) {
        this.call = call;
        this.clauses = call.clauses();
        this.expressions = call.window() == null ? call.expressions().withoutAliases() : call.expressions();
        this.ignoresNulls = call.written().nulls.equals("IGNORE");
    }

    String write() {
        String name = call.name();
        if ((clauses.order() != null || clauses.limit() != null) && !ORDERED.contains(name)) {
            throw call.refusal("with ORDER BY or LIMIT");
        }
        if (call.written().nulls.equals("RESPECT") && !EITHER_WAY_WITH_NULLS.contains(name)) {
            throw call.refusal("with RESPECT NULLS");
        }
        if (clauses.having() != null) {
            if (!name.equals("ANY_VALUE")) {
                throw call.refusal("with HAVING");
            }
            boolean greatest = clauses.having().toString().strip().startsWith("HAVING MAX");
            String key = expressions.sql(clauses.having().getExpression());
            return apply(greatest ? "arg_max_null" : "arg_min_null", arguments(1, 1) + ", " + key, "");
        }
        return switch (name) {
            case "COUNT" ->
                apply(name, call.takes(1, 1).arguments().get(0) instanceof AllColumns ? "*" : arguments(1, 1), "");
            case "COUNTIF" -> apply("count", "CASE WHEN " + arguments(1, 1) + " THEN 1 END", "");
            case "APPROX_COUNT_DISTINCT" -> apply("count", "DISTINCT " + arguments(1, 1), "");
            case "LOGICAL_AND" -> apply("bool_and", arguments(1, 1), "");
            case "LOGICAL_OR" -> apply("bool_or", arguments(1, 1), "");
            case "MAX_BY" -> apply("arg_max_null", arguments(2, 2), "");
            case "MIN_BY" -> apply("arg_min_null", arguments(2, 2), "");
            case "CORR" ->
                "CASE WHEN " + apply("regr_count", arguments(2, 2), "") + " > 1 THEN "
                        + apply(name, arguments(2, 2), "") + " END";
            case "APPROX_TOP_COUNT" -> commonest();
            case "COVAR_POP", "COVAR_SAMP" -> apply(name, arguments(2, 2), "");
            case "APPROX_QUANTILES" -> quantiles();
            case "ARRAY_AGG" -> limited(list(arguments(1, 1), ignoresNulls));
            case "ARRAY_CONCAT_AGG" -> "flatten(" + limited(list(arguments(1, 1), true)) + ")";
            case "STRING_AGG" -> joined();
            case "ROW_NUMBER", "RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST" -> apply(name, arguments(0, 0), "");
            case "LAG", "LEAD" -> apply(name, arguments(1, 3), "");
            case "FIRST_VALUE", "LAST_VALUE" -> apply(name, arguments(1, 1) + nullClause(), "");
            case "NTH_VALUE" -> apply(name, arguments(2, 2) + nullClause(), "");
            case "PERCENTILE_CONT" -> apply("quantile_cont", "CAST(" + argument(0) + " AS DOUBLE), " + fraction(), "");
            case "PERCENTILE_DISC" -> apply("quantile_disc", argument(0) + ", " + fraction(), "");
            default -> apply(name, arguments(1, 1), "");
        };
    }

    /** The exact boundaries: of N values, boundary k of n is the one at position ceil(N * k / n). */
    private String quantiles() {
        String value = argument(0);
        String parts = Expressions.integer(call.takes(2, 2).arguments().get(1));
        if (parts == null || !parts.matches("[1-9]\\d{0,4}|100000")) {
            throw call.refusal("unless its number is an integer from 1 to 100000");
        }
        String positions = "list_transform(range(" + parts + " + 1), lambda _k: greatest(1, (_k * "
                + apply("count", value, "") + " + " + parts + " - 1) // " + parts + "))";
        return "list_select(list_sort(" + list(value, true) + "), " + positions + ")";
    }

    /** In a struct, NULL is counted as any other value. */
    private String commonest() {
        String counts = "list_transform(map_entries(" + apply("histogram", "{v: " + argument(0) + "}", "")
                + "), lambda _e: {n: -CAST(_e.value AS BIGINT), v: _e.key.v})";
        return "list_transform(list_slice(list_sort(" + counts + "), 1, " + argument(1)
                + "), lambda _e: {value: _e.v, count: -_e.n})";
    }

    private String joined() {
        String separator = call.takes(1, 2).count() == 2 ? argument(1) : "','";
        return clauses.limit() == null
                ? apply("string_agg", argument(0) + ", " + separator, "")
                : "array_to_string(" + limited(list(argument(0), true)) + ", " + separator + ")";
    }

    private String list(String value, boolean skipNulls) {
        return apply("list", value, skipNulls ? " FILTER (WHERE " + value + " IS NOT NULL)" : "");
    }

    private String limited(String list) {
        return clauses.limit() == null
                ? list
                : "list_slice(" + list + ", 1, "
                        + expressions.sql(clauses.limit().getRowCount()) + ")";
    }

    /** As a decimal, with which DuckDB finds the position exactly. */
    private String fraction() {
        return "CAST(" + expressions.sql(call.takes(2, 2).arguments().get(1)) + " AS DECIMAL(15,14))";
    }

    private String nullClause() {
        return ignoresNulls ? " IGNORE NULLS" : "";
    }

    private String argument(int index) {
        return expressions.sql(call.takes(index + 1, 3).arguments().get(index));
    }

    private String arguments(int least, int most) {
        return expressions.list(call.takes(least, most).arguments());
    }

    private String apply(String function, String arguments, String filter) {
        String order = clauses.order() == null ? "" : " " + Windows.orderBy(clauses.order(), expressions::sql);
        return function + "(" + (clauses.distinct() ? "DISTINCT " : "") + arguments + order + ")" + filter + over();
    }

    private String over() {
        AnalyticExpression window = call.window();
        if (window == null) {
            return "";
        }
        if (window.getType() != AnalyticType.OVER) {
            throw call.refusal("with " + window.getType());
        }
        return " OVER "
                + (window.getWindowName() == null
                        ? Windows.definition(window.getWindowDefinition(), call.written(), expressions)
                        : expressions.script.name(window.getWindowName()).sql());
    }
}
