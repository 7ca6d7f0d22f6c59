package dev.decant.googlesql;

import dev.decant.destination.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Tables as a query names them. Their projects have no meaning here. */
final class TablePaths {
    private TablePaths() {}

    static TableName of(List<String> parts) {
        List<String> lower =
                parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
        return new TableName(lower.size() < 2 ? null : lower.get(lower.size() - 2), lower.get(lower.size() - 1));
    }

    /** Reads the name that comes next, which may have dashes and a wildcard even without backticks. */
    static List<String> take(Cursor cursor) {
        StringBuilder path = new StringBuilder(cursor.take().text());
        while (cursor.peek().start() == cursor.peek(-1).end()
                && (cursor.peek().isName()
                        || cursor.peek().kind() == Lexeme.Kind.NUMBER
                        || cursor.peek().is(".", "-", "*"))) {
            path.append(cursor.take().text());
        }
        return List.of(path.toString().split("\\.", -1));
    }

    /** The names that stand where a table may, but for those that an earlier {@code WITH} query has taken. */
    static List<TableName> allIn(Script script) {
        List<TableName> paths = new ArrayList<>();
        collect(new Cursor(script), false, new ArrayList<>(), paths);
        return paths;
    }

    /** Reads up to a closing bracket. */
    private static void collect(Cursor cursor, boolean startsInFrom, List<TableName> taken, List<TableName> paths) {
        boolean inFrom = startsInFrom;
        while (cursor.peek().kind() != Lexeme.Kind.END && !cursor.skip(")") && !cursor.skip("]")) {
            Lexeme next = cursor.peek();
            boolean atTable = inFrom && cursor.peek(-1).is("FROM", "JOIN", ",", "(");
            if (next.isName() && cursor.peek(1).is("AS") && cursor.peek(2).is("(")) {
                cursor.take();
                cursor.skip("AS", "(");
                collect(cursor, false, new ArrayList<>(taken), paths);
                taken.add(of(List.of(next.text())));
            } else if (cursor.skip("(") || cursor.skip("[")) {
                collect(cursor, atTable, new ArrayList<>(taken), paths);
            } else if (Keywords.startsClause(next)) {
                inFrom = cursor.take().is("FROM");
            } else if (atTable && next.isName()) {
                TableName path = of(take(cursor));
                if (!taken.contains(path)) {
                    paths.add(path);
                }
            } else {
                cursor.take();
            }
        }
    }
}
