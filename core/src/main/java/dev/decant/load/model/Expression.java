package dev.decant.load.model;

import dev.decant.duckdb.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed from the columns of one row, and that can be written as SQL again. It is either a column,
 * by its position, or SQL of the form {@code prefix operand infix operand ... suffix}.
 */
final class Expression {
    private static final int NO_COLUMN = -1;

    /** Putting expressions into each other can double their size at each step. */
    private static final int MOST_NODES = 500;

    private static final Map<String, String> INFIXES = Map.of(
            "COMPARE_EQUAL", "=",
            "COMPARE_NOTEQUAL", "<>",
            "COMPARE_LESSTHAN", "<",
            "COMPARE_LESSTHANOREQUALTO", "<=",
            "COMPARE_GREATERTHAN", ">",
            "COMPARE_GREATERTHANOREQUALTO", ">=",
            "CONJUNCTION_AND", "AND",
            "CONJUNCTION_OR", "OR");

    private final int column;
    private final boolean isExact;
    private final String prefix;
    private final String infix;
    private final String suffix;
    private final List<Expression> operands;
    private final int nodes;

    private Expression(
            int column, boolean isExact, String prefix, String infix, String suffix, List<Expression> operands) {
        this.column = column;
        this.isExact = isExact;
        this.prefix = prefix;
        this.infix = infix;
        this.suffix = suffix;
        this.operands = operands;
        int count = 1;
        for (Expression operand : operands) {
            count += operand.nodes;
        }
        this.nodes = count;
    }

    /** A column of a type whose equal values are the same in every way. */
    static Expression column(int position) {
        return new Expression(position, true, "", "", "", List.of());
    }

    static Expression coalesce(Expression first, Expression second) {
        return form("coalesce(", ", ", ")", List.of(first, second));
    }

    /** Empty if it is of a kind that cannot be written as SQL again. */
    static Optional<Expression> of(PlanNode node) {
        return Optional.ofNullable(read(node));
    }

    boolean isColumn() {
        return column != NO_COLUMN;
    }

    boolean isTooLarge() {
        return nodes > MOST_NODES;
    }

    boolean isConstant() {
        return readsOnly(position -> false);
    }

    boolean readsOnly(IntPredicate isAllowed) {
        return isColumn() ? isAllowed.test(column) : operands.stream().allMatch(one -> one.readsOnly(isAllowed));
    }

    /** Whether rows that agree in its columns cannot differ in its value. */
    boolean readsOnlyExactColumns() {
        return isExact && operands.stream().allMatch(Expression::readsOnlyExactColumns);
    }

    /** Whether rows that agree in these expressions agree in this one. */
    boolean followsFrom(List<Expression> others) {
        return others.contains(this) || (!isColumn() && operands.stream().allMatch(one -> one.followsFrom(others)));
    }

    /** Puts an expression in the place of each column. Empty if there is none for one of them. */
    Optional<Expression> substitute(IntFunction<Optional<Expression>> columns) {
        if (isColumn()) {
            return columns.apply(column);
        }
        List<Expression> replaced = new ArrayList<>();
        operands.forEach(operand -> operand.substitute(columns).ifPresent(replaced::add));
        Expression whole = form(prefix, infix, suffix, replaced);
        return replaced.size() == operands.size() && !whole.isTooLarge() ? Optional.of(whole) : Optional.empty();
    }

    Expression replace(Expression old, Expression replacement) {
        if (equals(old)) {
            return replacement;
        }
        return isColumn()
                ? this
                : form(
                        prefix,
                        infix,
                        suffix,
                        operands.stream()
                                .map(one -> one.replace(old, replacement))
                                .toList());
    }

    /** The same over a row whose columns lie so many places further right. */
    Expression shift(int places) {
        return isColumn()
                ? new Expression(column + places, isExact, "", "", "", List.of())
                : form(
                        prefix,
                        infix,
                        suffix,
                        operands.stream().map(one -> one.shift(places)).toList());
    }

    String sql(List<String> names) {
        if (isColumn()) {
            return Sql.name(names.get(column));
        }
        StringJoiner sql = new StringJoiner(infix, prefix, suffix);
        operands.forEach(operand -> sql.add(operand.sql(names)));
        return sql.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expression that
                && column == that.column
                && prefix.equals(that.prefix)
                && infix.equals(that.infix)
                && suffix.equals(that.suffix)
                && operands.equals(that.operands);
    }

    @Override
    public int hashCode() {
        return (column * 31 + prefix.hashCode()) * 31 + operands.hashCode();
    }

    private static Expression form(String prefix, String infix, String suffix, List<Expression> operands) {
        return new Expression(NO_COLUMN, true, prefix, infix, suffix, operands);
    }

    private static @Nullable Expression read(PlanNode node) {
        List<PlanNode> children = node.list("children");
        String operator = INFIXES.get(node.kind());
        if (operator != null) {
            return read(
                    "(",
                    " " + operator + " ",
                    ")",
                    children.isEmpty() ? List.of(node.get("left"), node.get("right")) : children);
        }
        return switch (node.kind()) {
            case "BOUND_REF" -> new Expression(node.number("index"), node.hasExactType(), "", "", "", List.of());
            case "VALUE_CONSTANT" -> readConstant(node.get("value"));
            case "OPERATOR_CAST" -> readCast(node);
            case "OPERATOR_COALESCE" -> read("coalesce(", ", ", ")", children);
            case "OPERATOR_TRY" -> read("try(", "", ")", children);
            case "OPERATOR_NOT" -> read("(NOT ", "", ")", children);
            case "OPERATOR_IS_NULL" -> read("(", "", " IS NULL)", children);
            case "OPERATOR_IS_NOT_NULL" -> read("(", "", " IS NOT NULL)", children);
            case "CASE_EXPR" -> readCase(node);
            // Some functions move a lambda or a constant from their arguments into data of their own.
            case "BOUND_FUNCTION" ->
                node.list("original_arguments").isEmpty()
                                && node.get("function_data").get("lambda_expr").isAbsent()
                        ? read(Sql.name(node.text("name")) + "(", ", ", ")", children)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Expression read(String prefix, String infix, String suffix, List<PlanNode> nodes) {
        List<Expression> operands = new ArrayList<>();
        nodes.forEach(node -> of(node).ifPresent(operands::add));
        return operands.size() == nodes.size() ? form(prefix, infix, suffix, operands) : null;
    }

    private static @Nullable Expression readCase(PlanNode node) {
        List<Expression> branches = new ArrayList<>();
        for (PlanNode check : node.list("case_checks")) {
            branches.add(read("WHEN ", " THEN ", "", List.of(check.get("when_expr"), check.get("then_expr"))));
        }
        branches.add(read("ELSE ", "", "", List.of(node.get("else_expr"))));
        return branches.contains(null) ? null : form("CASE ", " ", " END", branches);
    }

    private static @Nullable Expression readCast(PlanNode node) {
        String type = typeName(node.valueType());
        String cast = node.get("try_cast").json().isTruthy() ? "TRY_CAST(" : "CAST(";
        return type == null ? null : read(cast, "", " AS " + type + ")", List.of(node.get("child")));
    }

    private static @Nullable Expression readConstant(PlanNode value) {
        String type = typeName(value.get("type"));
        String text = value.text("value");
        String literal = value.get("is_null").json().isTruthy()
                ? "NULL"
                : switch (value.get("type").text("id")) {
                    case "VARCHAR", "BOOLEAN", "INTEGER", "BIGINT", "DOUBLE" -> Sql.literal(text);
                    case "DECIMAL" -> decimal(text, value.get("type").get("type_info"));
                    default -> null;
                };
        if (literal == null || type == null) {
            return null;
        }
        return form(type.equals("NULL") ? literal : "CAST(" + literal + " AS " + type + ")", "", "", List.of());
    }

    /** The plan gives a decimal's digits without their point, and as an object if there are over 18. */
    private static @Nullable String decimal(String digits, PlanNode details) {
        return digits.startsWith("{")
                ? null
                : Sql.literal(new BigDecimal(digits)
                        .movePointLeft(details.number("scale"))
                        .toPlainString());
    }

    private static @Nullable String typeName(PlanNode type) {
        PlanNode details = type.get("type_info");
        if (type.text("id").equals("DECIMAL")) {
            return "DECIMAL(" + details.text("width") + ", " + details.text("scale") + ")";
        }
        if (details.text("alias").equals("JSON")) {
            return "JSON";
        }
        return details.isAbsent() ? type.text("id") : null;
    }
}
