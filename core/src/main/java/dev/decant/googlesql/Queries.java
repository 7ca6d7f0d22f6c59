package dev.decant.googlesql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.decant.duck.Sql;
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

/** Writes a query's clauses in DuckDB's SQL. */
final class Queries {
    final Script script;

    /** The names that the FROM clauses around the present query have given, in lower case. */
    final Set<String> rangeNames;

    Queries(Script script) {
        this(script, Set.of());
    }

    private Queries(Script script, Set<String> outerNames) {
        this.script = script;
        this.rangeNames = new HashSet<>(outerNames);
    }

    /** The query whose columns the user sees. */
    String outermost(Select select) {
        return write(select, true);
    }

    String nested(Select select) {
        return nested(select, false);
    }

    private String nested(Select select, boolean outermost) {
        return new Queries(script, rangeNames).write(select, outermost);
    }

    private String write(Select select, boolean outermost) {
        StringBuilder sql = new StringBuilder(with(select));
        Map<String, String> aliases = new HashMap<>();
        if (select instanceof PlainSelect plain) {
            sql.append(plain(plain, aliases, outermost));
        } else if (select instanceof ParenthesedSelect bracketed) {
            sql.append('(').append(nested(bracketed.getSelect(), outermost)).append(')');
        } else if (select instanceof SetOperationList list) {
            sql.append(setOperations(list, outermost));
        } else {
            throw script.refusal("this kind of query");
        }
        Expressions afterSelect = new Expressions(this, aliases);
        if (select.getOrderByElements() != null) {
            sql.append('\n').append(Windows.orderBy(select.getOrderByElements(), key -> sortKey(key, afterSelect)));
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
        for (WithItem<?> item : items) {
            if (item.getWithItemList() != null) {
                throw script.refusal("a list of columns after the name of a WITH query");
            }
            sql.add(script.name(item.getAliasName()).sql() + " AS ("
                    + nested(item.getSelect().getSelect()) + ")");
        }
        return sql.toString();
    }

    private String setOperations(SetOperationList list, boolean outermost) {
        if (list.getOperations().stream().map(SetOperation::toString).distinct().count() > 1) {
            throw script.refusal("different set operations without brackets");
        }
        StringJoiner sql = new StringJoiner("\n" + list.getOperation(0) + "\n");
        for (Select branch : list.getSelects()) {
            sql.add(nested(branch, outermost && sql.length() == 0));
        }
        return sql.toString();
    }

    private String plain(PlainSelect select, Map<String, String> aliases, boolean outermost) {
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
                windows.add(name.sql() + " AS " + Windows.definition(window, name, columns));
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
            Map<String, String> aliases,
            boolean asStruct) {
        List<String> written = new ArrayList<>();
        int unnamed = 0;
        for (SelectItem<?> item : items) {
            if (item.getExpression() instanceof AllColumns star) {
                for (String sql : star(star, columns, sources)) {
                    written.add(asStruct ? "*COLUMNS(" + sql + ")" : sql);
                }
                continue;
            }
            Call fields = columns.call(item.getExpression(), Respelling.FIELDS);
            if (fields != null) {
                written.add("unnest(" + fields.sql(0) + ")");
                continue;
            }
            String sql = columns.sql(item.getExpression());
            String name = item.getAlias() == null
                    ? columns.impliedName(item.getExpression())
                    : script.name(item.getAlias().getName()).last();
            if (name != null) {
                aliases.putIfAbsent(name.toLowerCase(Locale.ROOT), sql);
            } else if (asStruct) {
                name = "_field_" + (written.size() + 1);
            } else {
                name = "f" + unnamed++ + "_";
            }
            written.add(asStruct ? Sql.name(name) + " := " + sql : sql + " AS " + Sql.name(name));
        }
        if (asStruct) {
            // The fields are no columns that ORDER BY could name, so it takes their expressions.
            aliases.put(Expressions.FIELDS_ONLY, "");
        }
        return asStruct ? "struct_pack(" + String.join(", ", written) + ")" : String.join(",\n", written);
    }

    /** The items of the select list for which a star stands. */
    private List<String> star(AllColumns star, Expressions columns, Sources sources) {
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

    private static String sortKey(Expression key, Expressions expressions) {
        return key instanceof LongValue ? key.toString() : expressions.aliasOrSql(key);
    }
}
