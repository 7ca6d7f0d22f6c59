package dev.decant.query;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Suggests the tables and columns that could stand at a place in a query. */
public final class Completions {
    private static final Set<String> BEFORE_TABLE = Set.of("from", "join", "describe", "summarize", "pivot", "unpivot");

    private final List<StoredTable> tables;
    private final Set<String> reserved;

    /** The reserved words are put in quotes where they are names. */
    public Completions(List<StoredTable> tables, Set<String> reserved) {
        this.tables = tables;
        this.reserved = reserved;
    }

    /** Gives whole words, in order, to take the place of the one that is begun at a position. */
    public List<String> at(String text, int position, String begun) {
        List<Token> before = Token.allIn(text.substring(0, position));
        Set<String> words = new TreeSet<>();
        tables.forEach(table -> words.add(spelled(table.name())));
        if (before.isEmpty()
                || !BEFORE_TABLE.contains(before.get(before.size() - 1).text())) {
            String qualifier = begun.substring(0, begun.lastIndexOf('.') + 1);
            for (StoredTable table : tablesFor(text, qualifier)) {
                table.schema().names().forEach(column -> words.add(spelled(qualifier, column)));
            }
        }
        String start = bare(begun);
        return words.stream().filter(word -> bare(word).startsWith(start)).toList();
    }

    /** The table or alias before a dot; else those that the text names; else all, since FROM may be yet to come. */
    private List<StoredTable> tablesFor(String text, String qualifier) {
        List<Token> tokens = Token.allIn(text);
        List<StoredTable> named = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            String word = tokens.get(index).text();
            int next = index + 1 < tokens.size() && tokens.get(index + 1).is("as") ? index + 2 : index + 1;
            String alias = next < tokens.size() ? tokens.get(next).text() : "";
            for (StoredTable table : tables) {
                if (table.name().name().equals(word)) {
                    if (List.of(word + ".", alias + ".").contains(bare(qualifier))) {
                        return List.of(table);
                    }
                    named.add(table);
                }
            }
        }
        return named.isEmpty() ? tables : named;
    }

    private String spelled(TableName table) {
        return spelled(table.dataset() == null ? "" : spelled("", table.dataset()) + ".", table.name());
    }

    /** After a dot, SQL takes any word for a name. */
    private String spelled(String qualifier, String name) {
        boolean needsQuotes = (qualifier.isEmpty() && reserved.contains(name)) || Character.isDigit(name.charAt(0));
        return qualifier + (needsQuotes ? Sql.name(name) : name);
    }

    private static String bare(String word) {
        return word.replace("\"", "").toLowerCase(Locale.ROOT);
    }
}
