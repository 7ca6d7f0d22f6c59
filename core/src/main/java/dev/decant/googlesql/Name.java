package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A dotted name, a string or a parameter, with the clauses beside it that JSqlParser has no place for. */
final class Name {
    final Lexeme.Kind kind;
    final List<String> parts;
    final int offset;

    /** Of a function: {@code IGNORE} or {@code RESPECT}, as written before {@code NULLS}. */
    String nulls = "";

    /** Of a function or a window: the named window that its own extends. */
    @Nullable
    String baseWindow;

    /** Of an array in FROM: the column that {@code WITH OFFSET} adds. */
    @Nullable
    String offsetColumn;

    Name(Lexeme.Kind kind, List<String> parts, int offset) {
        this.kind = kind;
        this.parts = parts;
        this.offset = offset;
    }

    String last() {
        return parts.get(parts.size() - 1);
    }

    String upper() {
        return String.join(".", parts).toUpperCase(Locale.ROOT);
    }

    String sql() {
        return parts.stream().map(Sql::name).collect(joining("."));
    }
}
