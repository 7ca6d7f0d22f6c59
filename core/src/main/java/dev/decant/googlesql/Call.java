package dev.decant.googlesql;

import dev.decant.error.DecantException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function.
 *
 * @param written its name as the user wrote it
 * @param window the call again, if it has an OVER clause
 */
record Call(
        Name written,
        List<Expression> arguments,
        Clauses clauses,
        @Nullable AnalyticExpression window,
        Expressions expressions) {
    private static final String SAFE = "SAFE.";

    /** What an aggregate may have inside its brackets besides arguments. */
    record Clauses(
            boolean distinct,
            @Nullable List<OrderByElement> order,
            @Nullable Limit limit,
            Function.@Nullable HavingClause having) {
        static final Clauses NONE = new Clauses(false, null, null, null);
    }

    static Call of(Function function, Expressions expressions) {
        return new Call(
                expressions.script.name(function.getName()),
                argumentsOf(function.getParameters()),
                new Clauses(
                        function.isDistinct(),
                        function.getOrderByElements(),
                        function.getLimit(),
                        function.getHavingClause()),
                null,
                expressions);
    }

    static Call of(AnalyticExpression function, Expressions expressions) {
        return new Call(
                expressions.script.name(function.getName()),
                Stream.of(function.getExpression(), function.getOffset(), function.getDefaultValue())
                        .filter(Objects::nonNull)
                        .toList(),
                new Clauses(
                        function.isDistinct(),
                        function.getFuncOrderBy(),
                        function.getLimit(),
                        function.getHavingClause()),
                function,
                expressions);
    }

    /** JSqlParser gives a lone tuple as if its fields were the arguments. */
    private static List<Expression> argumentsOf(@Nullable ExpressionList<?> parameters) {
        if (parameters instanceof ParenthesedExpressionList) {
            return List.of(parameters);
        }
        return parameters == null ? List.of() : List.copyOf(parameters);
    }

    /** A function that is written without brackets. */
    static Call of(Name name, Expressions expressions) {
        return new Call(name, List.of(), Clauses.NONE, null, expressions);
    }

    /** In upper case, without {@code SAFE.}. */
    String name() {
        return written.upper().substring(isSafe() ? SAFE.length() : 0);
    }

    boolean isSafe() {
        return written.upper().startsWith(SAFE);
    }

    int count() {
        return arguments.size();
    }

    /** Refuses any other number of arguments. */
    Call takes(int least, int most) {
        if (count() < least || count() > most) {
            throw refusal("with " + count() + (count() == 1 ? " argument" : " arguments"));
        }
        return this;
    }

    String sql(int index) {
        return expressions.sql(arguments.get(index));
    }

    String list() {
        return expressions.list(arguments);
    }

    /** An argument that must be a string literal, as a pattern must for the translation to look into it. */
    String string(int index) {
        String value = expressions.string(arguments.get(index));
        if (value == null) {
            throw refusal("unless argument " + (index + 1) + " is a string literal");
        }
        return value;
    }

    /** Whether an argument is a string, a parameter or NULL, whose type is the one that the function expects. */
    boolean isUntyped(int index) {
        Expression argument = arguments.get(index);
        return argument instanceof StringValue
                || argument instanceof NullValue
                || (argument instanceof Column column
                        && expressions.script.name(column.getColumnName()).kind == Lexeme.Kind.PARAMETER);
    }

    /** Fills a template with the arguments that it uses, and after them with more pieces of SQL. */
    String fill(String template, String... more) {
        List<String> values = new ArrayList<>();
        for (int index = 0; index < count(); index++) {
            values.add(template.contains("$" + (index + 1)) ? sql(index) : "NULL");
        }
        values.addAll(List.of(more));
        return Template.fill(template, values, isSafe());
    }

    DecantException refusal(String how) {
        return expressions.script.refusal(written.offset, (name() + " " + how).strip());
    }
}
