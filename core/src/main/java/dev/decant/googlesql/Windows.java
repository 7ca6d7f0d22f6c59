package dev.decant.googlesql;

import dev.decant.duck.Sql;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.statement.select.OrderByElement;

/** Writes orderings and windows. */
final class Windows {
    private Windows() {}

    /** In GoogleSQL NULL is the least of values. */
    static String orderBy(List<OrderByElement> keys, Function<Expression, String> writer) {
        StringJoiner sql = new StringJoiner(", ", "ORDER BY ", "");
        for (OrderByElement key : keys) {
            boolean nullsFirst = key.getNullOrdering() == null
                    ? key.isAsc()
                    : key.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST;
            sql.add(writer.apply(key.getExpression())
                    + (key.isAsc() ? "" : " DESC")
                    + (nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
        }
        return sql.toString();
    }

    /** A window in its brackets; its owner is the function before it, or its own name. */
    static String definition(WindowDefinition window, Name owner, Expressions expressions) {
        StringJoiner sql = new StringJoiner(" ", "(", ")");
        if (owner.baseWindow != null) {
            sql.add(Sql.name(owner.baseWindow));
        }
        List<? extends Expression> partition = window.getPartitionBy();
        if (partition != null && !partition.isEmpty()) {
            sql.add("PARTITION BY " + expressions.list(partition));
        }
        if (window.getOrderByElements() != null && !window.getOrderByElements().isEmpty()) {
            sql.add(orderBy(window.getOrderByElements(), expressions::sql));
        }
        WindowElement frame = window.getWindowElement();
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
        return (edge.getExpression() == null ? "UNBOUNDED" : expressions.bare(edge.getExpression())) + " "
                + edge.getType().name();
    }
}
