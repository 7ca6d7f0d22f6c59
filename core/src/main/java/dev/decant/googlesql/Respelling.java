package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.error.DecantException;
import dev.decant.googlesql.Lexeme.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query in the plain SQL that JSqlParser reads reliably. Names and strings give way to stand-ins, and what only
 * GoogleSQL has becomes a call: {@code a[OFFSET(1)]} is {@code [](a, OFFSET(1))}, and {@code CAST(a AS INT64)} is
 * {@code CAST(a, 'BIGINT')}. Each piece has a line to itself, which leads an error back to the user's text.
 */
final class Respelling {
    static final String SUBSCRIPT = "[]";
    static final String FIELD = ".";
    static final String FIELDS = ".*";
    static final String LIST = "[,]";
    static final String BRACKETS = "()";
    static final String TUPLE = "(,)";

    private static final int MAX_DEPTH = 200;

    private final Script script;
    private final Cursor cursor;
    private final List<Piece> pieces = new ArrayList<>();
    private int depth;

    private record Piece(String text, Lexeme source) {}

    /** What is known inside one pair of brackets. */
    private static final class Level {
        /** The function whose arguments these are. */
        @Nullable
        Name function;
        /** The last name or function, to which a clause that follows may belong. */
        @Nullable
        Name last;
        /** The last table or array in FROM. */
        @Nullable
        Name source;
        /** The piece where the operand that has just ended starts, or -1. */
        int operand = -1;

        String clause = "";

        boolean isIn(String... functions) {
            return function != null && List.of(functions).contains(function.upper());
        }
    }

    Respelling(Script script) {
        this.script = script;
        this.cursor = new Cursor(script);
        Lexeme first = cursor.peek();
        if (first.kind() == Kind.WORD && !first.is("SELECT", "WITH")) {
            throw script.refusal(first.start(), first.upper() + ", only one query that starts with SELECT or WITH");
        }
        sequence(new Level());
        if (cursor.skip(";") && cursor.peek().kind() != Kind.END) {
            throw script.refusal(cursor.peek().start(), "a script of several statements");
        }
        if (cursor.peek().kind() != Kind.END || pieces.isEmpty()) {
            throw cursor.unexpected(cursor.peek());
        }
    }

    String text() {
        // A slash alone on its line would end the statement.
        return pieces.stream().map(Piece::text).collect(joining(" \n "));
    }

    /** The error for a line of {@link #text()} that does not parse. */
    DecantException unexpected(int line) {
        return cursor.unexpected(
                line > pieces.size() ? cursor.peek() : pieces.get(line - 1).source());
    }

    private void sequence(Level level) {
        if (++depth > MAX_DEPTH) {
            throw script.refusal(cursor.peek().start(), "brackets more than " + MAX_DEPTH + " deep");
        }
        while (cursor.peek().kind() != Kind.END
                && !cursor.peek().is(")", "]", ";")
                && !(level.isIn("INTERVAL")
                        && level.operand >= 0
                        && cursor.peek().isName())) {
            if (level.operand < 0 || !(postfix(level) || argumentClause(level) || trailingClause(level))) {
                int start = pieces.size();
                if (cursor.peek().is("OVER") && level.operand >= 0) {
                    // The window belongs to the call before it.
                    start = level.operand;
                    step(level);
                }
                level.operand = step(level) ? start : -1;
            }
        }
        depth--;
    }

    /** Copies what comes next, and tells whether that was an operand. */
    private boolean step(Level level) {
        Lexeme next = cursor.peek();
        boolean atTable = level.clause.equals("FROM") && cursor.peek(-1).is("FROM", "JOIN", ",", "(");
        switch (next.kind()) {
            case STRING -> string(cursor.take().text());
            case PARAMETER ->
                emit(script.keep(name(Kind.PARAMETER, cursor.take().text())));
            case NUMBER -> {
                String digits = cursor.take().upper();
                emit(digits.startsWith("0X") ? new BigInteger(digits.substring(2), 16).toString() : digits);
            }
            case WORD, QUOTED_NAME -> {
                return word(level, atTable);
            }
            case SYMBOL -> {
                return symbol(level, atTable);
            }
            case BYTES, END -> throw script.refusal(next.start(), "a literal of BYTES");
        }
        return true;
    }

    private boolean symbol(Level level, boolean atTable) {
        Lexeme symbol = cursor.take();
        switch (symbol.text()) {
            case "(" -> {
                // JSqlParser would take a bracket after PARTITION BY to hold all the keys.
                emit(cursor.peek(-3).is("PARTITION") ? script.keep(name(Kind.WORD, BRACKETS)) + "(" : "(");
                Level inner = new Level();
                inner.clause = atTable ? "FROM" : "";
                boolean isWindow = cursor.peek(-2).is("OVER") || level.clause.equals("WINDOW");
                if (isWindow && level.last != null && isPlainName(cursor.peek())) {
                    level.last.baseWindow = cursor.takeName();
                }
                close(inner, ")");
                return true;
            }
            case "[" -> {
                close(open(LIST), "]");
                return true;
            }
            case "," -> {
                if (!level.clause.equals("SELECT") || !endsSelectList(cursor.peek())) {
                    emit(",");
                }
            }
            case ">" -> emit(cursor.skip(">") ? ">>" : ">");
            case "+", "-", "*", "/", "=", "<", "<=", ">=", "<>", "!=", "||", "&", "|", "^", "~", "<<" ->
                emit(symbol.text());
            case "|>" -> throw script.refusal(symbol.start(), "the pipe syntax |>");
            case "=>" -> throw script.refusal(symbol.start(), "a named argument");
            default -> throw cursor.unexpected(symbol);
        }
        return false;
    }

    private boolean word(Level level, boolean atTable) {
        Lexeme word = cursor.peek();
        Lexeme after = cursor.peek(1);
        if (cursor.skip("INTERVAL")) {
            sequence(open("INTERVAL"));
            emit(",");
            emit(script.keep(name(Kind.WORD, cursor.takeName())));
            emit(")");
        } else if (word.is("ARRAY", "STRUCT") && after.is("<")) {
            typedConstructor();
        } else if (word.is("ARRAY") && after.is("[")) {
            cursor.skip("ARRAY", "[");
            close(open(LIST), "]");
        } else if (after.kind() == Kind.STRING && isPlainName(word)) {
            String type = Types.take(cursor);
            open("CAST");
            string(cursor.take().text());
            closeCast(type);
        } else if (isContextualKeyword(level) || (Keywords.isReserved(word) && !isReservedCall())) {
            return keyword(level);
        } else if (atTable && !after.is("(")) {
            List<String> parts = TablePaths.take(cursor);
            level.source = new Name(cursor.peek(-1).equals(word) ? word.kind() : Kind.WORD, parts, word.start());
            emit(script.keep(level.source));
        } else {
            path(level);
            level.source = atTable ? level.last : level.source;
        }
        return true;
    }

    private boolean keyword(Level level) {
        boolean comparison = cursor.peek().is("FROM") && cursor.peek(-1).is("DISTINCT");
        boolean ofStar = cursor.peek().is("EXCEPT") && cursor.peek(-1).is("*");
        Lexeme keyword = cursor.take();
        if (Keywords.isReserved(keyword) && !Keywords.isTranslated(keyword) && !keyword.is("STRUCT")) {
            throw script.refusal(keyword.start(), keyword.upper());
        }
        if (keyword.is("FOR") && cursor.peek().is("SYSTEM_TIME", "SYSTEM", "UPDATE")) {
            throw script.refusal(keyword.start(), "FOR " + cursor.peek().upper());
        }
        if (keyword.is("BY") && cursor.peek(-2).is("ALL", "DISTINCT", "CORRESPONDING")) {
            throw script.refusal(keyword.start(), "a set operation BY NAME");
        }
        if (Keywords.startsClause(keyword) && !comparison && !ofStar) {
            level.clause = keyword.upper();
        }
        emit(keyword.upper());
        return keyword.is("END", "NULL", "TRUE", "FALSE", "ASC", "DESC", "FIRST", "LAST");
    }

    private boolean isReservedCall() {
        boolean quantifier = cursor.peek().is("ALL") && cursor.peek(-1).is("LIKE");
        return (Keywords.isFunction(cursor.peek()) || quantifier)
                && cursor.peek(1).is("(");
    }

    /** Whether a word that is not reserved is a keyword where it stands. */
    private boolean isContextualKeyword(Level level) {
        Lexeme before = cursor.peek(-1);
        return cursor.peek().kind() == Kind.WORD
                && switch (cursor.peek().upper()) {
                    case "OFFSET" -> level.clause.equals("LIMIT");
                    case "ROW" -> before.is("CURRENT");
                    case "FIRST", "LAST" -> before.is("NULLS");
                    case "SETS" -> before.is("GROUPING");
                    case "VALUE" -> before.is("AS") && cursor.peek(-2).is("SELECT", "DISTINCT");
                    case "REPLACE" -> before.is("*", ")") && cursor.peek(1).is("(");
                    case "PIVOT", "UNPIVOT" ->
                        level.clause.equals("FROM") && cursor.peek(1).is("(", "INCLUDE");
                    case "INCLUDE" -> before.is("UNPIVOT");
                    default -> false;
                };
    }

    /** A name, {@code name.*} or a call. */
    private void path(Level level) {
        Lexeme first = cursor.take();
        List<String> parts = new ArrayList<>(List.of(first.text()));
        while (cursor.peek().is(".") && cursor.peek(1).isName()) {
            cursor.take();
            parts.add(cursor.takeName());
        }
        Name name = new Name(first.kind(), parts, first.start());
        level.last = name;
        emit(script.keep(name));
        if (cursor.skip(".", "*")) {
            emit(".*");
        } else if (cursor.skip("(")) {
            emit("(");
            Level arguments = new Level();
            boolean isQuery = cursor.peek().is("SELECT", "WITH");
            if (isQuery) {
                emit("(");
                close(arguments, ")");
                emit(")");
            } else {
                arguments.function = name;
                close(arguments, ")");
            }
        }
    }

    /** {@code ARRAY<T>[...]} or {@code STRUCT<T>(...)}. */
    private void typedConstructor() {
        boolean isArray = cursor.peek().is("ARRAY");
        String type = Types.take(cursor);
        open("CAST");
        cursor.expect(isArray ? "[" : "(");
        close(open(isArray ? LIST : TUPLE), isArray ? "]" : ")");
        closeCast(type);
    }

    /** A subscript or a field, which becomes a call around the operand before it. */
    private boolean postfix(Level level) {
        boolean isField = cursor.peek().is(".");
        if (!isField && !cursor.peek().is("[")) {
            return false;
        }
        Lexeme source = cursor.take();
        String function = !isField ? SUBSCRIPT : cursor.skip("*") ? FIELDS : FIELD;
        pieces.add(level.operand, new Piece(script.keep(name(Kind.WORD, function)) + "(", source));
        if (!isField) {
            emit(",");
            close(new Level(), "]");
            return true;
        }
        if (function.equals(FIELD)) {
            emit(",");
            string(cursor.takeName());
        }
        emit(")");
        return true;
    }

    /** The keywords that some functions have between their arguments. */
    private boolean argumentClause(Level level) {
        if (level.function != null && (cursor.skip("IGNORE", "NULLS") || cursor.skip("RESPECT", "NULLS"))) {
            level.function.nulls = cursor.peek(-2).upper();
        } else if (level.isIn("CAST", "SAFE_CAST") && cursor.skip("AS")) {
            emit(",");
            string(Types.take(cursor));
            if (cursor.peek().is("FORMAT")) {
                throw script.refusal(cursor.peek().start(), "CAST with FORMAT");
            }
        } else if (level.isIn("EXTRACT") && (cursor.skip("FROM") || cursor.skip("AT", "TIME", "ZONE"))) {
            emit(",");
            level.operand = -1;
        } else if (level.isIn("STRUCT") && cursor.skip("AS")) {
            emit(",");
            open("AS");
            string(cursor.takeName());
            emit(")");
        } else if (level.function != null && (cursor.skip("HAVING", "MAX") || cursor.skip("HAVING", "MIN"))) {
            emit("HAVING " + cursor.peek(-1).upper());
            level.operand = -1;
        } else {
            return false;
        }
        return true;
    }

    /** {@code WITH OFFSET} after an array in FROM. */
    private boolean trailingClause(Level level) {
        if (level.source == null || !cursor.skip("WITH", "OFFSET")) {
            return false;
        }
        level.source.offsetColumn = cursor.skip("AS") || isPlainName(cursor.peek()) ? cursor.takeName() : "offset";
        return true;
    }

    private Level open(String function) {
        Level arguments = new Level();
        arguments.function = name(Kind.WORD, function);
        emit(script.keep(arguments.function) + "(");
        return arguments;
    }

    private void close(Level inner, String bracket) {
        sequence(inner);
        cursor.expect(bracket);
        emit(")");
    }

    private void closeCast(String type) {
        emit(",");
        string(type);
        emit(")");
    }

    private static boolean isPlainName(Lexeme lexeme) {
        return lexeme.isName() && !Keywords.isReserved(lexeme);
    }

    private static boolean endsSelectList(Lexeme lexeme) {
        return Keywords.startsClause(lexeme) || lexeme.is(")", ";") || lexeme.kind() == Kind.END;
    }

    private Name name(Kind kind, String text) {
        return new Name(kind, List.of(text), cursor.peek(-1).start());
    }

    private void string(String value) {
        emit("'" + script.keep(name(Kind.STRING, value)) + "'");
    }

    private void emit(String text) {
        pieces.add(new Piece(text, cursor.peek(-1)));
    }
}
