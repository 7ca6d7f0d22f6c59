package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import org.jspecify.annotations.Nullable;

/** Writes expressions in DuckDB's SQL, each in a form that needs no brackets around it. */
final class Expressions {
    /** Among the aliases, marks them as the fields of {@code SELECT AS STRUCT}. */
    static final String FIELDS_ONLY = "";

    private static final Set<String> BITWISE = Set.of("&", "|", "^", "<<", ">>");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "||");
    static final Set<String> CLOCKS = Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_DATETIME", "CURRENT_TIMESTAMP");

    final Script script;
    private final Queries queries;
    private final Map<String, Operand> aliases;
    private final IdentityHashMap<Expression, Operand> written = new IdentityHashMap<>();

    /** In those that write stand-ins, the ones that write the real operands. */
    private final @Nullable Expressions real;

    private @Nullable Expressions withoutAliases;

    /**
     * Starts on the expressions of one clause.
     *
     * @param aliases the selected columns by lower-case name, where the clause sees them. GoogleSQL prefers these to the
     *     tables' columns and DuckDB does not, so they are written out
     */
    Expressions(Queries queries, Map<String, Operand> aliases) {
        this(queries, aliases, null);
    }

    private Expressions(Queries queries, Map<String, Operand> aliases, @Nullable Expressions real) {
        this.script = queries.script;
        this.queries = queries;
        this.aliases = aliases;
        this.real = real;
    }

    /** For the arguments of an aggregate, which are always the tables' columns. */
    Expressions withoutAliases() {
        if (withoutAliases == null) {
            withoutAliases = real != null
                    ? real.withoutAliases().standIns()
                    : aliases.isEmpty() ? this : new Expressions(queries, Map.of());
        }
        return withoutAliases;
    }

    /** Whether what it writes is only to be described, so that only its type matters. */
    boolean writesStandIns() {
        return real != null;
    }

    /** For an argument that DuckDB wants to be constant, as no stand-in is. */
    String constant(Expression expression) {
        return (real == null ? this : real).sql(expression);
    }

    String sql(Expression expression) {
        return operand(expression).sql;
    }

    Operand operand(Expression expression) {
        Operand operand = written.get(expression);
        if (operand == null) {
            operand = write(expression);
            written.put(expression, operand);
        }
        return operand;
    }

    List<Operand> operands(List<? extends Expression> expressions) {
        return expressions.stream().map(this::operand).toList();
    }

    private Operand write(Expression expression) {
        Operand spelledOut = spelledOut(expression);
        if (spelledOut != null) {
            return spelledOut;
        } else if (real != null) {
            Type type = real.operand(expression).type();
            return new Operand(type.standIn(), type);
        } else if (expression instanceof Column column && !isClock(script.name(column.getColumnName()))) {
            return column(script.name(column.getColumnName()));
        } else if (expression instanceof ParenthesedSelect query) {
            String sql = queries.nested(query.getSelect());
            return new Operand("(" + sql + ")", () -> script.types.type(queries.scope.around(sql)));
        }
        return new Operand(computed(expression), () -> typeOf(expression));
    }

    /** A literal, a parameter, or an array or struct of other operands; else null. */
    private @Nullable Operand spelledOut(Expression expression) {
        String digits = integer(expression);
        if (digits != null) {
            return Operand.literal("CAST(" + digits + " AS BIGINT)", Type.INT64, digits);
        } else if (expression instanceof DoubleValue
                || (expression instanceof SignedExpression signed
                        && signed.getSign() == '-'
                        && signed.getExpression() instanceof DoubleValue)) {
            return Operand.literal(
                    "CAST('" + expression + "' AS DOUBLE)", Type.FLOAT64.literal(true), expression.toString());
        } else if (expression instanceof NullValue || expression instanceof BooleanValue) {
            return new Operand(expression.toString(), expression instanceof NullValue ? Type.NULL : Type.BOOL);
        } else if (expression instanceof StringValue text) {
            String value = script.name(text.getValue()).last();
            return Operand.literal(Sql.literal(value), Type.STRING.literal(true), value);
        } else if (expression instanceof Column column) {
            Name name = script.name(column.getColumnName());
            return name.kind == Lexeme.Kind.PARAMETER
                    ? new Operand("$" + name.last(), Type.STRING.literal(true))
                    : null;
        } else if (expression instanceof ExpressionList<?> list) {
            return list.size() == 1 ? operand(list.get(0)) : Containers.tuple(operands(list));
        }
        return expression instanceof Function function ? Containers.construct(Call.of(function, this)) : null;
    }

    private String computed(Expression expression) {
        if (expression instanceof Column clock) {
            return Functions.write(Call.of(script.name(clock.getColumnName()), this));
        } else if (expression instanceof Function function) {
            return Functions.write(Call.of(function, this));
        } else if (expression instanceof AnalyticExpression function) {
            return Functions.write(Call.of(function, this));
        } else if (expression instanceof CaseExpression choice) {
            return Choices.write(choice, this);
        }
        return "(" + operation(expression) + ")";
    }

    /** DuckDB tells it from the same operation on stand-ins, which needs no table. */
    private Type typeOf(Expression expression) {
        Call call = call(expression, "CAST", "SAFE_CAST", "ARRAY", "ERROR", "GROUPING");
        if (call != null) {
            return switch (call.name()) {
                case "ARRAY" -> Type.array(call.operand(0).type());
                case "ERROR" -> Type.NULL;
                case "GROUPING" -> Type.INT64;
                default -> Casts.target(call);
            };
        }
        if (expression instanceof InExpression || expression instanceof ExistsExpression) {
            return Type.BOOL;
        }
        return script.types.type("SELECT " + standIns().computed(expression));
    }

    private Expressions standIns() {
        return new Expressions(queries, aliases, this);
    }

    /** As {@link #sql}, but an integer is left as it is, to be a position or to take the type of its neighbour. */
    String bare(Expression expression) {
        String digits = integer(expression);
        return digits == null ? sql(expression) : digits.startsWith("-") ? "(" + digits + ")" : digits;
    }

    /** As {@link #sql}, but a selected column goes by its name, as it can at the top of ORDER BY. */
    String aliasOrSql(Expression expression) {
        Name name = expression instanceof Column column ? script.name(column.getColumnName()) : null;
        return name != null && aliased(name) != null && !aliases.containsKey(FIELDS_ONLY)
                ? name.sql()
                : sql(expression);
    }

    String list(List<? extends Expression> expressions) {
        return expressions.stream().map(this::sql).collect(joining(", "));
    }

    /** The value of a string literal, or null for any other expression. */
    @Nullable
    String string(Expression expression) {
        return expression instanceof StringValue text
                ? script.name(text.getValue()).last()
                : null;
    }

    /** The digits of an integer literal, or null for any other expression. */
    static @Nullable String integer(Expression expression) {
        boolean negative = expression instanceof SignedExpression signed
                && signed.getSign() == '-'
                && signed.getExpression() instanceof LongValue;
        return negative || expression instanceof LongValue ? expression.toString() : null;
    }

    /** The name that a column or field gives to its value. */
    @Nullable
    String impliedName(Expression expression) {
        if (expression instanceof Column column) {
            Name name = script.name(column.getColumnName());
            return name.kind == Lexeme.Kind.PARAMETER || isClock(name) ? null : name.last();
        }
        Call field = call(expression, Respelling.FIELD);
        return field == null ? null : field.string(1);
    }

    /** The array of {@code UNNEST(array)}, or null for any other expression. */
    @Nullable
    Operand unnested(Expression expression) {
        Call unnest = call(expression, "UNNEST");
        return unnest == null ? null : unnest.takes(1, 1).operand(0);
    }

    /** The expression as a call, if it is one to any of these functions. */
    @Nullable
    Call call(Expression expression, String... names) {
        Call call = expression instanceof Function function ? Call.of(function, this) : null;
        return call != null && List.of(names).contains(call.name()) ? call : null;
    }

    private Operand column(Name name) {
        String first = name.parts.get(0).toLowerCase(Locale.ROOT);
        Operand struct = name.parts.size() > 1 && !queries.rangeNames.contains(first) ? aliases.get(first) : null;
        if (struct != null) {
            String path = name.sql().substring(Sql.name(first).length());
            return new Operand(
                    "(" + struct.sql + ")" + path,
                    () -> script.types.type("SELECT (" + struct.type().standIn() + ")" + path));
        }
        Operand selected = aliased(name);
        if (selected == null) {
            return new Operand(name.sql(), () -> script.types.type(queries.scope.select(name.sql())));
        }
        return new Operand(
                Template.isVolatile(selected.sql) ? name.sql() : selected.sql,
                () -> selected.type().literal(false));
    }

    private @Nullable Operand aliased(Name name) {
        return name.parts.size() == 1 && name.kind != Lexeme.Kind.PARAMETER
                ? aliases.get(name.last().toLowerCase(Locale.ROOT))
                : null;
    }

    private static boolean isClock(Name name) {
        return name.kind == Lexeme.Kind.WORD && CLOCKS.contains(name.upper());
    }

    private String operation(Expression expression) {
        if (expression instanceof SignedExpression signed) {
            return signed.getSign() + " " + sql(signed.getExpression());
        } else if (expression instanceof NotExpression not) {
            return "NOT " + sql(not.getExpression());
        } else if (expression instanceof ExistsExpression exists) {
            return not(exists.isNot()) + "EXISTS " + sql(exists.getRightExpression());
        } else if (expression instanceof IsNullExpression test) {
            return sql(test.getLeftExpression()) + " IS " + not(test.isNot()) + "NULL";
        } else if (expression instanceof IsBooleanExpression test) {
            return sql(test.getLeftExpression()) + " IS " + not(test.isNot()) + test.isTrue();
        } else if (expression instanceof IsDistinctExpression test) {
            List<Operand> sides = operands(List.of(test.getLeftExpression(), test.getRightExpression()));
            Type type = Type.common(sides);
            return sides.get(0).as(type) + " IS " + not(test.isNot()) + "DISTINCT FROM "
                    + sides.get(1).as(type);
        } else if (expression instanceof Between range) {
            return not(range.isNot())
                    + new Comparisons(script)
                            .between(
                                    operand(range.getLeftExpression()),
                                    operand(range.getBetweenExpressionStart()),
                                    operand(range.getBetweenExpressionEnd()));
        } else if (expression instanceof InExpression in) {
            return not(in.isNot()) + membership(operand(in.getLeftExpression()), in.getRightExpression());
        } else if (expression instanceof LikeExpression like) {
            return like(like);
        } else if (expression instanceof BinaryExpression binary) {
            return binary(binary);
        }
        throw script.refusal(expression.toString().replaceAll("'?w\\d+'?", "..."));
    }

    private String membership(Operand value, Expression among) {
        Comparisons comparisons = new Comparisons(script);
        Operand array = unnested(among);
        if (array != null) {
            return comparisons.inArray(value, array);
        }
        if (among instanceof ExpressionList<?> list) {
            return comparisons.inList(value, operands(list));
        }
        if (among instanceof ParenthesedSelect) {
            return comparisons.inQuery(value, operand(among));
        }
        throw script.refusal("IN without brackets or UNNEST");
    }

    private String like(LikeExpression like) {
        Call several = call(like.getRightExpression(), "ANY", "SOME", "ALL");
        StringJoiner sql = new StringJoiner(several != null && several.name().equals("ALL") ? " AND " : " OR ");
        for (Expression pattern : several == null ? List.of(like.getRightExpression()) : several.arguments()) {
            String literal = string(pattern);
            sql.add(sql(like.getLeftExpression()) + " " + not(like.isNot()) + "LIKE " + sql(pattern)
                    + (literal != null && !literal.contains("\\") ? "" : " ESCAPE '\\'"));
        }
        return sql.toString();
    }

    private String binary(BinaryExpression binary) {
        String operator = binary.getStringExpression();
        Expression left = binary.getLeftExpression();
        Expression right = binary.getRightExpression();
        checkPrecedence(operator, left);
        checkPrecedence(operator, right);
        return switch (operator) {
            case "AND", "OR", "&", "|" -> sql(left) + " " + operator + " " + sql(right);
            case "=", "<>", "!=", "<", "<=", ">", ">=" ->
                new Comparisons(script).compare(operator, operand(left), operand(right));
            case "+", "-", "*", "/" -> Arithmetic.apply(operator, operand(left), operand(right), false, script);
            case "||" -> Containers.concat(operands(List.of(left, right)));
            case "^" -> "xor(" + sql(left) + ", " + sql(right) + ")";
            case "<<", ">>" -> Template.fill(Maths.shift(operator), sql(left), sql(right));
            default -> throw script.refusal("the operator " + operator);
        };
    }

    /** JSqlParser ranks the bitwise operators otherwise than GoogleSQL does. */
    private void checkPrecedence(String operator, Expression operand) {
        String inner = operand instanceof BinaryExpression binary ? binary.getStringExpression() : operator;
        boolean mixed = (BITWISE.contains(operator) && (BITWISE.contains(inner) || ARITHMETIC.contains(inner)))
                || (ARITHMETIC.contains(operator) && BITWISE.contains(inner));
        if (mixed && !inner.equals(operator)) {
            throw script.refusal(operator + " beside " + inner + " without brackets");
        }
    }

    private static String not(boolean negated) {
        return negated ? "NOT " : "";
    }
}
