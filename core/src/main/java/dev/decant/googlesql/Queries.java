package dev.decant.googlesql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.GroupByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.PlainSelect.BigQuerySelectQualifier;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Writes a query's clauses in DuckDB's SQL. */
final class Queries {
    final Script script;

    /** The names that the FROM clauses around the present query have given, in lower case. */
    final Set<String> rangeNames;

    /** What the clause that is being written sees. */
    Scope scope;

    /** The items of the select list, unless it has some that stand for several columns. */
    private @Nullable List<Selected> selected;

    /** The name by which the query may read its own rows. */
    private @Nullable String ownName;

    /** A column of a query's result. */
    record Selected(String name, Operand value) {}

    Queries(Script script) {
        this(script, Set.of(), Scope.EMPTY);
    }

    private Queries(Script script, Set<String> outerNames, Scope scope) {
        this.script = script;
        this.rangeNames = new HashSet<>(outerNames);
        this.scope = scope;
    }

    /** The query whose columns the user sees. */
    String outermost(Select select) {
        return write(select, true);
    }

    String nested(Select select) {
        return inner(scope).write(select, false);
    }

    private Queries inner(Scope seen) {
        return new Queries(script, rangeNames, seen);
    }

    private String write(Select select, boolean outermost) {
        String with = with(select);
        scope = scope.with(with);
        Scope outer = scope;
        Map<String, Operand> aliases = new HashMap<>();
        String body;
        if (select instanceof PlainSelect plain) {
            body = plain(plain, aliases, outermost);
        } else if (select instanceof ParenthesedSelect bracketed) {
            Queries inner = inner(scope);
            inner.ownName = ownName;
            body = "(" + inner.write(bracketed.getSelect(), outermost) + ")";
            selected = inner.selected;
        } else if (select instanceof SetOperationList list) {
            body = setOperations(list, outermost);
        } else {
            throw script.refusal("this kind of query");
        }
        if (select.getOrderByElements() != null && !(select instanceof PlainSelect)) {
            // DuckDB sorts a set operation only by what it selects.
            scope = scope.from("(" + body + ")");
            body = "SELECT * FROM (" + body + ")";
            selected = null;
        }
        StringBuilder sql = new StringBuilder(with + body);
        Expressions afterSelect = new Expressions(this, aliases);
        if (select.getOrderByElements() != null) {
            String unsorted = body;
            Supplier<List<Selected>> columns = () -> columns(unsorted, outer);
            sql.append('\n')
                    .append(Windows.orderBy(select.getOrderByElements(), key -> sortKey(key, afterSelect, columns)));
        }
        if (select.getLimit() != null) {
            if (select.getLimit().getOffset() != null) {
                throw script.refusal("LIMIT with a comma");
            }
            sql.append("\nLIMIT ").append(afterSelect.bare(select.getLimit().getRowCount()));
        }
        if (select.getOffset() != null) {
            sql.append(" OFFSET ").append(afterSelect.bare(select.getOffset().getOffset()));
        }
        return sql.toString();
    }

    private String with(Select select) {
        List<WithItem<?>> items = select.getWithItemsList();
        if (items == null || items.isEmpty()) {
            return "";
        }
        boolean recursive = items.stream().anyMatch(WithItem::isRecursive);
        StringJoiner sql = new StringJoiner(",\n", recursive ? "WITH RECURSIVE " : "WITH ", "\n");
        int emptyLength = sql.length();
        for (WithItem<?> item : items) {
            if (item.getWithItemList() != null) {
                throw script.refusal("a list of columns after the name of a WITH query");
            }
            String name = script.name(item.getAliasName()).sql();
            Queries inner = inner(sql.length() == emptyLength ? scope : scope.with(sql.toString()));
            inner.ownName = recursive ? name : null;
            sql.add(name + " AS (" + inner.write(item.getSelect().getSelect(), false) + ")");
        }
        return sql.toString();
    }

    private String setOperations(SetOperationList list, boolean outermost) {
        if (list.getOperations().stream().map(SetOperation::toString).distinct().count() > 1) {
            throw script.refusal("different set operations without brackets");
        }
        List<SetOperations.Branch> branches = new ArrayList<>();
        Scope seen = scope;
        for (Select branch : list.getSelects()) {
            Queries inner = inner(seen);
            String sql = inner.write(branch, outermost && branches.isEmpty());
            branches.add(new SetOperations.Branch(sql, inner.columns(sql, seen)));
            if (ownName != null && branches.size() == 1) {
                // The first branch of a recursive query gives it its columns.
                seen = scope.with("WITH " + ownName + " AS (" + sql + ") ");
            }
        }
        return SetOperations.write(list.getOperation(0).toString(), branches);
    }

    /** The columns of the query that has just been written, if they can be known. */
    private List<Selected> columns(String sql, Scope outer) {
        return selected != null
                ? selected
                : script.types.columns(outer.around(sql)).stream()
                        .map(column -> new Selected(column.name(), new Operand(Sql.name(column.name()), column.type())))
                        .toList();
    }

    private String plain(PlainSelect select, Map<String, Operand> aliases, boolean outermost) {
        Expressions columns = new Expressions(this, Map.of());
        Sources sources = new Sources(this, columns);
        String from =
                select.getFromItem() == null ? "" : "\nFROM " + sources.joined(select.getFromItem(), select.getJoins());
        if (select.getDistinct() != null && select.getDistinct().getOnSelectItems() != null) {
            throw script.refusal("DISTINCT ON");
        }
        StringBuilder sql = new StringBuilder(select.getDistinct() == null ? "SELECT " : "SELECT DISTINCT ");
        BigQuerySelectQualifier qualifier = select.getBigQuerySelectQualifier();
        // The user sees a row's one struct as columns.
        if (qualifier == BigQuerySelectQualifier.AS_VALUE) {
            if (!outermost || select.getSelectItems().size() > 1) {
                throw script.refusal("SELECT AS VALUE, but for one value in the outermost query");
            }
            sql.append(Sources.spread("[" + columns.sql(select.getSelectItem(0).getExpression()) + "]", "f0_"));
        } else {
            boolean asStruct = qualifier == BigQuerySelectQualifier.AS_STRUCT && !outermost;
            sql.append(items(select.getSelectItems(), columns, sources, aliases, asStruct));
        }
        sql.append(from);
        if (select.getWhere() != null) {
            sql.append("\nWHERE ").append(columns.sql(select.getWhere()));
        }
        Expressions afterSelect = new Expressions(this, aliases);
        if (select.getGroupBy() != null) {
            sql.append("\nGROUP BY ").append(groupBy(select.getGroupBy(), afterSelect));
        }
        if (select.getHaving() != null) {
            sql.append("\nHAVING ").append(afterSelect.sql(select.getHaving()));
        }
        if (select.getWindowDefinitions() != null) {
            StringJoiner windows = new StringJoiner(", ", "\nWINDOW ", "");
            for (WindowDefinition window : select.getWindowDefinitions()) {
                Name name = script.name(window.getWindowName());
                windows.add(name.sql() + " AS " + Windows.definition(window, name, true, columns));
            }
            sql.append(windows);
        }
        if (select.getQualify() != null) {
            sql.append("\nQUALIFY ").append(afterSelect.sql(select.getQualify()));
        }
        return sql.toString();
    }

    private String items(
            List<SelectItem<?>> items,
            Expressions columns,
            Sources sources,
            Map<String, Operand> aliases,
            boolean asStruct) {
        List<String> written = new ArrayList<>();
        List<Selected> listed = new ArrayList<>();
        int unnamed = 0;
        for (SelectItem<?> item : items) {
            if (item.getExpression() instanceof AllColumns star) {
                for (String sql : star(star, columns, sources, aliases)) {
                    written.add(asStruct ? "*COLUMNS(" + sql + ")" : sql);
                }
                continue;
            }
            Call fields = columns.call(item.getExpression(), Respelling.FIELDS);
            List<Selected> values = new ArrayList<>();
            if (fields == null) {
                String name = item.getAlias() == null
                        ? columns.impliedName(item.getExpression())
                        : script.name(item.getAlias().getName()).last();
                values.add(new Selected(requireNonNullElse(name, ""), columns.operand(item.getExpression())));
            } else if (fields.operand(0).is(Type.Kind.STRUCT)) {
                for (Type.Field field : fields.operand(0).type().fields()) {
                    values.add(new Selected(field.name(), fields.operand(0).field(values.size())));
                }
            } else {
                written.add("unnest(" + fields.sql(0) + ")");
            }
            for (Selected value : values) {
                String name = value.name();
                if (name.isEmpty()) {
                    name = asStruct ? Operand.fieldName(written.size()) : "f" + unnamed++ + "_";
                } else {
                    aliases.putIfAbsent(name.toLowerCase(Locale.ROOT), value.value());
                }
                listed.add(new Selected(name, value.value()));
                written.add(
                        asStruct
                                ? Sql.name(name) + " := " + value.value().sql
                                : value.value().sql + " AS " + Sql.name(name));
            }
        }
        if (asStruct) {
            // The fields are no columns that ORDER BY could name, so it takes their expressions.
            aliases.put(Expressions.FIELDS_ONLY, new Operand("", Type.UNKNOWN));
        }
        selected = listed.size() == written.size() && !asStruct ? listed : null;
        return asStruct ? "struct_pack(" + String.join(", ", written) + ")" : String.join(",\n", written);
    }

    /** The items of the select list for which a star stands. */
    private List<String> star(AllColumns star, Expressions columns, Sources sources, Map<String, Operand> aliases) {
        Name table =
                star instanceof AllTableColumns of ? script.name(of.getTable().getName()) : null;
        Set<String> left = new LinkedHashSet<>();
        if (star.getExceptColumns() != null) {
            star.getExceptColumns().forEach(column -> left.add(folded(column.getColumnName())));
        }
        Map<String, String> replaced = new LinkedHashMap<>();
        for (SelectItem<?> item : requireNonNullElse(star.getReplaceExpressions(), List.<SelectItem<?>>of())) {
            if (item.getAlias() == null) {
                throw script.refusal("REPLACE without the name of a column");
            }
            String alias = item.getAlias().getName();
            aliases.putIfAbsent(
                    script.name(alias).last().toLowerCase(Locale.ROOT), columns.operand(item.getExpression()));
            replaced.put(
                    folded(alias),
                    columns.sql(item.getExpression()) + " AS "
                            + script.name(alias).sql());
        }
        List<String> items = new ArrayList<>();
        for (String shared : table == null ? sources.sharedColumns() : List.<String>of()) {
            if (left.add(shared)) {
                items.add(requireNonNullElse(replaced.remove(shared), shared));
            }
        }
        if (sources.hasSuffix(table)) {
            left.add(Wildcards.SUFFIX);
        }
        items.add((table == null ? "*" : table.sql() + ".*")
                + (left.isEmpty() ? "" : " EXCLUDE (" + String.join(", ", left) + ")")
                + (replaced.isEmpty() ? "" : " REPLACE (" + String.join(", ", replaced.values()) + ")"));
        return items;
    }

    private String folded(String word) {
        return script.name(word).sql().toLowerCase(Locale.ROOT);
    }

    private String groupBy(GroupByElement groupBy, Expressions expressions) {
        if (groupBy.getGroupingSets() != null && !groupBy.getGroupingSets().isEmpty()) {
            return groupBy.getGroupingSets().stream()
                    .map(set -> "(" + groupKeys(set, expressions) + ")")
                    .collect(joining(", ", "GROUPING SETS (", ")"));
        }
        ExpressionList<?> keys = groupBy.getGroupByExpressionList();
        return keys.toString().equals("ALL") ? "ALL" : keys.isEmpty() ? "()" : groupKeys(keys, expressions);
    }

    private String groupKeys(List<? extends Expression> keys, Expressions expressions) {
        StringJoiner sql = new StringJoiner(", ");
        for (Expression key : keys) {
            String function =
                    key instanceof Function call ? script.name(call.getName()).upper() : "";
            if (key instanceof Function call && (function.equals("ROLLUP") || function.equals("CUBE"))) {
                sql.add(function + " (" + groupKeys(call.getParameters(), expressions) + ")");
            } else if (key instanceof ExpressionList<?> several && several.size() > 1) {
                sql.add("(" + groupKeys(several, expressions) + ")");
            } else {
                // Inside a larger key a name is the table's column.
                sql.add((key instanceof Column ? expressions : expressions.withoutAliases()).bare(key));
            }
        }
        return sql.toString();
    }

    private static Windows.Key sortKey(Expression key, Expressions expressions, Supplier<List<Selected>> columns) {
        if (!(key instanceof LongValue position)) {
            return new Windows.Key(expressions.aliasOrSql(key), expressions.operand(key));
        }
        List<Selected> all = columns.get();
        boolean exists = position.getValue() >= 1 && position.getValue() <= all.size();
        return new Windows.Key(
                key.toString(),
                exists ? all.get((int) position.getValue() - 1).value() : new Operand("", Type.UNKNOWN));
    }
}
