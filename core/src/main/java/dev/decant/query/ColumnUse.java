package dev.decant.query;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Tells whether a statement could use a column of a table without naming it. When in doubt, it could. */
final class ColumnUse {
    private static final Set<String> REACHES_ALL = Set.of(
            "#",
            "columns",
            "natural",
            "table",
            "describe",
            "desc",
            "show",
            "summarize",
            "pivot",
            "unpivot",
            "pivot_wider",
            "pivot_longer",
            "query",
            "query_table",
            "information_schema",
            "duckdb_columns");
    private static final Set<String> BEFORE_STAR = Set.of("select", "distinct", "all", "by");
    private static final Set<String> AFTER_TABLE = Set.of(
            "where",
            "group",
            "having",
            "window",
            "qualify",
            "order",
            "limit",
            "union",
            "intersect",
            "except",
            "join",
            "left",
            "right",
            "inner",
            "full",
            "cross",
            "on",
            "using");

    private final List<Token> tokens;

    private ColumnUse(List<Token> tokens) {
        this.tokens = tokens;
    }

    static boolean reachesUnnamed(List<Token> statement, String table) {
        ColumnUse use = new ColumnUse(statement);
        for (int index = 0; index < statement.size(); index++) {
            if (use.reachesAll(index) || use.isStar(index) || use.isWholeRow(index, table)) {
                return true;
            }
        }
        return use.hasFromWithoutSelect();
    }

    private boolean reachesAll(int index) {
        boolean sortOrder = is(index, "desc") && index > 0 && !is(index - 1, "(");
        return !sortOrder
                && tokens.get(index).kind() != Token.Kind.STRING
                && REACHES_ALL.contains(tokens.get(index).text());
    }

    private boolean isStar(int index) {
        if (!is(index, "*") || index == 0) {
            return false;
        }
        Token before = tokens.get(index - 1);
        boolean product = before.isName() && !BEFORE_STAR.contains(before.text());
        return !product && !(is(index - 2, "count") && is(index - 1, "(") && is(index + 1, ")"));
    }

    /** A table or its alias can stand for the whole row, and an alias can rename columns by position. */
    private boolean isWholeRow(int index, String table) {
        if (!tokens.get(index).text().equals(table) || is(index + 1, ".")) {
            return false;
        }
        if (!(is(index - 1, "from") || is(index - 1, "join")) || is(index - 2, "distinct")) {
            return true;
        }
        int alias = is(index + 1, "as") ? index + 2 : index + 1;
        if (alias >= tokens.size()
                || tokens.get(alias).kind() == Token.Kind.SYMBOL
                || AFTER_TABLE.stream().anyMatch(tokens.get(alias)::is)) {
            return false;
        }
        for (int other = 0; other < tokens.size(); other++) {
            if (other != alias
                    && tokens.get(other).text().equals(tokens.get(alias).text())
                    && !is(other + 1, ".")) {
                return true;
            }
        }
        return is(alias + 1, "(");
    }

    /** A {@code FROM} on its own selects everything. */
    private boolean hasFromWithoutSelect() {
        Deque<Boolean> outer = new ArrayDeque<>();
        boolean selects = false;
        for (int index = 0; index < tokens.size(); index++) {
            if (is(index, "(")) {
                outer.push(selects);
                selects = is(index - 1, "extract");
            } else if (is(index, ")") && !outer.isEmpty()) {
                selects = outer.pop();
            } else if (is(index, "select")) {
                selects = true;
            } else if (is(index, "union") || is(index, "intersect") || is(index, "except")) {
                selects = false;
            } else if (is(index, "from") && !selects) {
                return true;
            }
        }
        return false;
    }

    private boolean is(int index, String keyword) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(keyword);
    }
}
