package dev.decant.googlesql;

import dev.decant.duckdb.Sql;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.statement.select.OrderByElement;

/** Writes orderings and windows. */
final class Windows {
    private Windows() {}

    /** How a key is written, and its value for use inside another expression. */
    record Key(String sql, Operand value) {
        static Key of(Operand value) {
            return new Key(value.sql, value);
        }

        /** For where DuckDB takes no further key, by which NaN could be given its place. */
        static Key refusingNan(Operand value, String where) {
            return of(new Operand(Comparisons.refusingNan(value, where), Type.UNKNOWN));
        }
    }

    /** In GoogleSQL NULL is the least of values, and NaN the next. */
    static String orderBy(List<OrderByElement> keys, Function<Expression, Key> writer) {
        StringJoiner sql = new StringJoiner(", ", "ORDER BY ", "");
        for (OrderByElement element : keys) {
            boolean nullsFirst = element.getNullOrdering() == null
                    ? element.isAsc()
                    : element.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST;
            String direction = (element.isAsc() ? "" : " DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
            Key key = writer.apply(element.getExpression());
            if (!Template.isVolatile(key.value().sql) && key.value().type().mayBeNan()) {
                sql.add("NOT isnan(" + key.value().sql + ")" + direction);
            }
            sql.add(key.sql() + direction);
        }
        return sql.toString();
    }

    /** A window in its brackets; its owner is the function before it, or its own name. */
    static String definition(WindowDefinition window, Name owner, boolean isNamed, Expressions expressions) {
        StringJoiner sql = new StringJoiner(" ", "(", ")");
        if (owner.baseWindow != null) {
            sql.add(Sql.name(owner.baseWindow));
        }
        List<? extends Expression> partition = window.getPartitionBy();
        if (partition != null && !partition.isEmpty()) {
            sql.add("PARTITION BY " + expressions.list(partition));
        }
        WindowElement frame = window.getWindowElement();
        if (window.getOrderByElements() != null && !window.getOrderByElements().isEmpty()) {
            // A named window may be given a RANGE where it is used.
            boolean mayHaveRange = frame == null ? isNamed : frame.getType() == WindowElement.Type.RANGE;
            sql.add(orderBy(
                    window.getOrderByElements(),
                    key -> mayHaveRange
                            ? Key.refusingNan(expressions.operand(key), "the order of a RANGE or of a named window")
                            : Key.of(expressions.operand(key))));
        }
        if (frame != null) {
            sql.add(frame.getType().name())
                    .add(
                            frame.getRange() == null
                                    ? edge(frame.getOffset(), expressions)
                                    : "BETWEEN " + edge(frame.getRange().getStart(), expressions) + " AND "
                                            + edge(frame.getRange().getEnd(), expressions));
        }
        return sql.toString();
    }

    private static String edge(WindowOffset edge, Expressions expressions) {
        if (edge.getType() == WindowOffset.Type.CURRENT) {
            return "CURRENT ROW";
        }
        Expression distance = edge.getExpression();
        // As it is written, a fraction is a decimal in DuckDB, which is exact beside a NUMERIC key.
        String sql = distance == null
                ? "UNBOUNDED"
                : distance instanceof DoubleValue ? distance.toString() : expressions.bare(distance);
        return sql + " " + edge.getType().name();
    }
}
