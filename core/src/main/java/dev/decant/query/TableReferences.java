package dev.decant.query;

import dev.decant.destination.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables that a statement reads, leaving out columns of the same name and its own {@code WITH} queries.
 * DuckDB's syntax tree would not do: it is not available for {@code PIVOT}, and costs a start of the engine.
 */
final class TableReferences {
    private static final Set<String> BEFORE_TABLE =
            Set.of("join", "table", "describe", "show", "summarize", "pivot", "unpivot", "pivot_wider", "pivot_longer");
    private static final Set<String> AFTER_FROM_CLAUSE = Set.of(
            "select",
            "values",
            "where",
            "group",
            "having",
            "window",
            "qualify",
            "order",
            "limit",
            "offset",
            "union",
            "intersect",
            "except");
    private static final Set<String> FUNCTIONS_WITH_FROM = Set.of("extract", "substring", "trim", "overlay");
    private static final Set<String> OWN_SCHEMAS = Set.of("main", "memory");

    private final List<Token> tokens;
    private final Set<TableName> found;
    private final BiConsumer<Token, Token> spans;
    private final Deque<Scope> outer = new ArrayDeque<>();
    private Scope scope = new Scope();
    private boolean expectsTable;

    /** What is known inside one pair of brackets. */
    private static final class Scope {
        final Set<String> withQueries = new HashSet<>();
        boolean fromNamesTables = true;
        boolean inFromClause;
        boolean inWithClause;
        boolean recursive;
        /** A {@code WITH} query, whose name still means the table until its body is over. */
        @Nullable
        String beingDefined;
    }

    private TableReferences(List<Token> tokens, Set<TableName> found, BiConsumer<Token, Token> spans) {
        this.spans = spans;
        this.tokens = tokens;
        this.found = found;
    }

    /** {@code spans} is given the first and the last token of each reference. */
    static void collect(List<Token> statement, Set<TableName> found, BiConsumer<Token, Token> spans) {
        TableReferences references = new TableReferences(statement, found, spans);
        for (int index = 0; index < statement.size(); index++) {
            references.visit(index);
        }
    }

    private void visit(int index) {
        Token token = tokens.get(index);
        boolean atTable = expectsTable;
        expectsTable = false;
        String keyword = token.kind() == Token.Kind.WORD && !is(index - 1, ".") ? token.text() : "";
        if (token.nesting() > 0) {
            open(index, atTable);
        } else if (token.nesting() < 0) {
            close(index);
        } else if (token.is(",")) {
            expectsTable = scope.inFromClause;
        } else if (keyword.equals("with") && (index == 0 || atTable || is(index - 1, "(") || is(index - 1, "as"))) {
            scope.inWithClause = true;
            scope.inFromClause = false;
        } else if (scope.inWithClause) {
            visitWithClause(token, keyword);
        } else if (keyword.equals("from")) {
            boolean comparison = is(index - 1, "distinct") && (is(index - 2, "is") || is(index - 2, "not"));
            expectsTable = scope.fromNamesTables && !comparison;
            scope.inFromClause |= expectsTable;
        } else if (BEFORE_TABLE.contains(keyword)) {
            expectsTable = keyword.equals("join") || atTable || !scope.inFromClause;
        } else if (AFTER_FROM_CLAUSE.contains(keyword)) {
            scope.inFromClause = false;
        } else if (atTable) {
            visitTable(index);
        }
    }

    private void visitWithClause(Token token, String keyword) {
        if (keyword.equals("recursive")) {
            scope.recursive = true;
        } else if (scope.beingDefined == null) {
            scope.beingDefined = token.text();
            if (scope.recursive) {
                scope.withQueries.add(token.text());
            }
        }
    }

    private void open(int index, boolean atTable) {
        outer.push(scope);
        scope = new Scope();
        scope.fromNamesTables = index == 0
                || !FUNCTIONS_WITH_FROM.contains(tokens.get(index - 1).text());
        scope.inFromClause = atTable;
        expectsTable = atTable || is(index - 1, "query_table");
    }

    private void close(int index) {
        scope = outer.isEmpty() ? scope : outer.pop();
        if (scope.beingDefined != null && !is(index + 1, "as") && !is(index + 1, "using")) {
            scope.withQueries.add(scope.beingDefined);
            scope.beingDefined = null;
            scope.inWithClause = is(index + 1, ",");
        }
    }

    private void visitTable(int index) {
        Token token = tokens.get(index);
        // An alias may come first, as in FROM t: trips.
        if (token.is("lateral") || token.is(":") || is(index + 1, ":")) {
            expectsTable = true;
        } else if (token.kind() == Token.Kind.STRING) {
            if (!is(index - 2, "query_table")) {
                spans.accept(token, token);
            }
            int dot = token.text().indexOf('.');
            add(dot < 0 ? null : token.text().substring(0, dot), token.text().substring(dot + 1));
        } else if (token.isName()) {
            int last = index;
            while (is(last + 1, ".") && last + 2 < tokens.size()) {
                last += 2;
            }
            if (!is(last + 1, "(")) {
                spans.accept(token, tokens.get(last));
                add(
                        last == index ? null : tokens.get(last - 2).text(),
                        tokens.get(last).text());
            }
        }
    }

    private void add(@Nullable String dataset, String name) {
        if (dataset != null) {
            found.add(new TableName(OWN_SCHEMAS.contains(dataset) ? null : dataset, name));
        } else if (!scope.withQueries.contains(name)
                && outer.stream().noneMatch(enclosing -> enclosing.withQueries.contains(name))) {
            found.add(new TableName(null, name));
        }
    }

    private boolean is(int index, String keyword) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(keyword);
    }
}
