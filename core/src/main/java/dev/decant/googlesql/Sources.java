package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.TableName;
import dev.decant.duckdb.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Pivot;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import net.sf.jsqlparser.statement.select.UnPivot;
import org.jspecify.annotations.Nullable;

/** Writes one FROM clause. */
final class Sources {
    private final Queries queries;
    private final Script script;
    private final Expressions expressions;
    private final Set<String> wildcards = new HashSet<>();
    private final List<String> shared = new ArrayList<>();
    private int unnamedArrays;

    Sources(Queries queries, Expressions expressions) {
        this.queries = queries;
        this.script = queries.script;
        this.expressions = expressions;
    }

    /** Whether a star over this table, or over all if it is null, must leave out {@code _TABLE_SUFFIX}. */
    boolean hasSuffix(@Nullable Name table) {
        return table == null ? !wildcards.isEmpty() : wildcards.contains(lower(table.last()));
    }

    /** The columns of USING, which a star puts before the others, those of the last join first. */
    List<String> sharedColumns() {
        return shared.stream().distinct().toList();
    }

    String joined(FromItem first, @Nullable List<Join> joins) {
        Scope outer = queries.scope;
        StringBuilder sql = new StringBuilder(pivoted(first));
        for (Join join : joins == null ? List.<Join>of() : joins) {
            queries.scope = outer.from(sql.toString());
            String right = pivoted(join.getFromItem());
            for (Column column : join.getUsingColumns()) {
                right = joinable(right, join.getFromItem(), names(List.of(column)));
            }
            queries.scope = outer.from(sql + " CROSS JOIN " + right);
            if (join.isSimple() || join.isCross()) {
                // A comma binds as tightly as JOIN in GoogleSQL, and less so in DuckDB.
                sql.append("\nCROSS JOIN ").append(right);
                continue;
            }
            String side = join.isLeft() ? "LEFT " : join.isRight() ? "RIGHT " : join.isFull() ? "FULL " : "";
            sql.append('\n').append(side).append("JOIN ").append(right);
            if (!join.getUsingColumns().isEmpty()) {
                shared.addAll(
                        0,
                        join.getUsingColumns().stream()
                                .map(column -> lower(names(List.of(column))))
                                .toList());
                sql.append(" USING (").append(names(join.getUsingColumns())).append(')');
            } else if (join.getOnExpressions().size() == 1) {
                sql.append(" ON ")
                        .append(expressions.sql(
                                join.getOnExpressions().iterator().next()));
            } else if (join.getOnExpressions().isEmpty() && right.startsWith("LATERAL")) {
                sql.append(" ON true");
            } else {
                throw script.refusal("a JOIN without exactly one ON or USING");
            }
        }
        queries.scope = outer.from(sql.toString());
        return sql.toString();
    }

    /** DuckDB's USING would match NaN with NaN, and a struct's NULL with another's. */
    private String joinable(String table, FromItem item, String column) {
        Type type = script.types.type(queries.scope.from(table).select(column));
        if (Comparisons.isPlain(type)) {
            return table;
        }
        boolean isOneTable = item instanceof Table || item instanceof ParenthesedSelect;
        if (type.is(Type.Kind.STRUCT) || !isOneTable || item.getPivot() != null || item.getUnPivot() != null) {
            throw script.refusal("USING with a " + type.kind() + " here, which ON can compare");
        }
        String alias = item.getAlias() == null && item instanceof Table named
                ? script.name(named.getName()).last()
                : alias(item.getAlias());
        return "(SELECT * REPLACE (" + Comparisons.refusingNan(new Operand(column, type), "USING") + " AS " + column
                + ") FROM " + table + ")" + as(alias);
    }

    private String pivoted(FromItem item) {
        Scope outer = queries.scope;
        String sql = source(item);
        queries.scope = outer.from(sql);
        String pivot = item.getPivot() == null ? "" : pivot(item.getPivot());
        queries.scope = outer;
        if (item.getPivot() != null) {
            return sql + pivot + as(alias(item.getPivot().getAlias()));
        }
        UnPivot unpivot = item.getUnPivot();
        if (unpivot == null) {
            return sql;
        }
        if (unpivot.getUnPivotClause().size() > 1) {
            throw script.refusal("UNPIVOT into several columns");
        }
        String label = names(unpivot.getUnPivotForClause());
        StringJoiner columns = new StringJoiner(", ");
        for (SelectItem<?> column : unpivot.getUnPivotInClause()) {
            columns.add(expressions.sql(column.getExpression()) + as(label(column)));
        }
        // BigQuery puts the labels after the values.
        return "(SELECT * EXCLUDE (" + label + "), " + label + " FROM " + sql + " UNPIVOT "
                + (unpivot.getIncludeNulls() ? "INCLUDE NULLS (" : "(") + names(unpivot.getUnPivotClause()) + " FOR "
                + label + " IN (" + columns + ")))" + as(alias(unpivot.getAlias()));
    }

    private String pivot(Pivot pivot) {
        if (pivot.getFunctionItems().size() > 1 || pivot.getSingleInItems() == null) {
            throw script.refusal("PIVOT with several aggregates");
        }
        SelectItem<?> aggregate = pivot.getFunctionItems().get(0);
        String prefix = aggregate.getAlias() == null ? "" : label(aggregate) + "_";
        StringJoiner values = new StringJoiner(", ");
        for (SelectItem<?> item : pivot.getSingleInItems()) {
            Expression value = item.getExpression();
            String name = item.getAlias() != null ? label(item) : expressions.string(value);
            if (name == null && value instanceof LongValue) {
                name = (prefix.isEmpty() ? "_" : "") + value;
            }
            if (name == null) {
                throw script.refusal("a value of PIVOT that is no string or integer and has no alias");
            }
            values.add(expressions.bare(value) + as(prefix + name));
        }
        Call average = expressions.call(aggregate.getExpression(), "AVG");
        String sql =
                average == null ? expressions.sql(aggregate.getExpression()) : new Aggregates(average).writeForPivot();
        return " PIVOT (" + sql + " FOR " + names(pivot.getForColumns()) + " IN (" + values + "))";
    }

    private String source(FromItem item) {
        if (item instanceof ParenthesedSelect query) {
            return "(" + queries.nested(query.getSelect()) + ")" + as(alias(item.getAlias()));
        }
        if (item instanceof ParenthesedFromItem joins && item.getAlias() == null) {
            return "(" + joined(joins.getFromItem(), joins.getJoins()) + ")";
        }
        if (item instanceof TableFunction call) {
            Name function = script.name(call.getFunction().getName());
            Operand array = expressions.unnested(call.getFunction());
            if (array == null) {
                throw script.refusal(function.offset, "the table function " + function.upper());
            }
            return unnest(array.sql, alias(item.getAlias()), function);
        }
        if (item instanceof Table table) {
            return table(script.name(table.getName()), item.getAlias());
        }
        throw script.refusal("this kind of table");
    }

    private String table(Name name, @Nullable Alias given) {
        boolean isArray = name.kind == Lexeme.Kind.WORD
                && name.parts.size() > 1
                && queries.rangeNames.contains(lower(name.parts.get(0)));
        String alias =
                given == null ? name.last() : script.name(given.getName()).last();
        queries.rangeNames.add(lower(alias));
        if (isArray) {
            return unnest(name.sql(), alias, name);
        }
        if (name.upper().contains("INFORMATION_SCHEMA.") || name.offsetColumn != null) {
            throw script.refusal(name.offset, name.offsetColumn == null ? "INFORMATION_SCHEMA" : "WITH OFFSET here");
        }
        TableName table = TablePaths.of(name.parts);
        refuseSecondProject(name, table);
        if (table.isWildcard()) {
            wildcards.add(lower(alias));
        }
        return table.quoted() + (given == null ? "" : as(alias));
    }

    /** Projects mean nothing here, so a comparison of two would hold a table against itself. */
    private void refuseSecondProject(Name name, TableName table) {
        if (name.parts.size() < 3) {
            return;
        }
        String project = lower(name.parts.get(name.parts.size() - 3));
        String first = script.projects.putIfAbsent(table, project);
        if (first != null && !first.equals(project)) {
            throw script.mistake(
                    name.offset,
                    table + " is read from the projects " + first + " and " + project + ", which are one here",
                    "load each into a dataset of its own");
        }
    }

    /**
     * An element that is a struct spreads into its fields, and the alias then stands for the row; any other is a column
     * with the alias for its name. Beside an offset the element stays whole, lest the row gain a field.
     */
    private String unnest(String array, @Nullable String alias, Name clauses) {
        String column = alias == null ? "f" + unnamedArrays++ + "_" : alias;
        String name = Sql.name(column);
        if (clauses.offsetColumn == null) {
            return "LATERAL (SELECT " + spread(array, column) + ") AS " + name;
        }
        return "LATERAL (SELECT unnest(_array) AS " + name + ", generate_subscripts(_array, 1) - 1 AS "
                + Sql.name(clauses.offsetColumn) + " FROM (SELECT " + array + " AS _array))";
    }

    /** An array's elements as rows, with a column for each field if they are structs. */
    static String spread(String array, String otherwise) {
        return "unnest(" + array + ", max_depth := 2) AS " + Sql.name(otherwise);
    }

    private @Nullable String alias(@Nullable Alias alias) {
        if (alias == null) {
            return null;
        }
        if (alias.getAliasColumns() != null) {
            throw script.refusal("a list of columns after an alias");
        }
        String name = script.name(alias.getName()).last();
        queries.rangeNames.add(lower(name));
        return name;
    }

    private @Nullable String label(SelectItem<?> item) {
        return item.getAlias() == null
                ? null
                : script.name(item.getAlias().getName().replace("'", "")).last();
    }

    private String names(List<Column> columns) {
        return columns.stream()
                .map(column -> script.name(column.getColumnName()).sql())
                .collect(joining(", "));
    }

    private static String as(@Nullable String alias) {
        return alias == null ? "" : " AS " + Sql.name(alias);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
