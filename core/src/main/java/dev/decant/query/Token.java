package dev.decant.query;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A piece of SQL text. This is only enough to tell statements, names and variables from strings and comments; the
 * engine does the parsing, and reports what is malformed.
 *
 * @param text without quotes or {@code $}; lower-case unless it is a variable
 */
record Token(Kind kind, String text, int start, int end) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        VARIABLE,
        SYMBOL
    }

    /** Spark writes names in backticks, and strings in either quote, with backslash escapes. */
    enum Dialect {
        DUCKDB,
        SPARK
    }

    /** Whether it is this keyword or symbol. */
    boolean is(String keyword) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(keyword);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /** 1 if it opens a bracket of any kind, -1 if it closes one, and else 0. */
    int nesting() {
        return is("(") || is("[") || is("{") ? 1 : is(")") || is("]") || is("}") ? -1 : 0;
    }

    /** The tokens of each statement that has any. */
    static List<List<Token>> statementsIn(String sql, Dialect dialect) {
        List<List<Token>> statements = new ArrayList<>();
        statements.add(new ArrayList<>());
        for (Token token : allIn(sql, dialect)) {
            if (token.is(";")) {
                statements.add(new ArrayList<>());
            } else {
                statements.get(statements.size() - 1).add(token);
            }
        }
        statements.removeIf(List::isEmpty);
        return statements;
    }

    static List<Token> allIn(String sql) {
        return allIn(sql, Dialect.DUCKDB);
    }

    static List<Token> allIn(String sql, Dialect dialect) {
        List<Token> tokens = new ArrayList<>();
        int position = 0;
        while (position < sql.length()) {
            if (Character.isWhitespace(sql.charAt(position)) || Character.isSpaceChar(sql.charAt(position))) {
                position++;
            } else if (sql.startsWith("--", position)) {
                while (position < sql.length() && sql.charAt(position) != '\n' && sql.charAt(position) != '\r') {
                    position++;
                }
            } else if (sql.startsWith("/*", position)) {
                position = afterComment(sql, position);
            } else {
                Token token = dialect == Dialect.SPARK ? inSpark(sql, position) : at(sql, position);
                tokens.add(token);
                position = token.end;
            }
        }
        return tokens;
    }

    /** Its strings have no text, since none of them names a table or a file. */
    private static Token inSpark(String sql, int start) {
        boolean isRaw = "rR".indexOf(sql.charAt(start)) >= 0 && start + 1 < sql.length();
        int opening = isRaw ? start + 1 : start;
        if (sql.charAt(opening) != '\'' && sql.charAt(opening) != '"') {
            return sql.charAt(start) == '`' ? quoted(sql, start, start, false) : at(sql, start);
        }
        return new Token(Kind.STRING, "", start, quoted(sql, start, opening, !isRaw).end);
    }

    private static Token at(String sql, int start) {
        char first = sql.charAt(start);
        if (first == '\'' || first == '"') {
            return quoted(sql, start, start, false);
        }
        if ((first == 'e' || first == 'E') && sql.startsWith("'", start + 1)) {
            return quoted(sql, start, start + 1, true);
        }
        if (first == '$') {
            int end = afterWord(sql, start + 1);
            if (sql.startsWith("$", end)) {
                return new Token(Kind.STRING, "", start, after(sql, sql.substring(start, end + 1), end + 1));
            }
            return new Token(end > start + 1 ? Kind.VARIABLE : Kind.SYMBOL, sql.substring(start + 1, end), start, end);
        }
        int end = afterWord(sql, start);
        if (end == start) {
            return new Token(Kind.SYMBOL, String.valueOf(first), start, start + 1);
        }
        while (sql.startsWith("$", end)) {
            end = afterWord(sql, end + 1);
        }
        return new Token(Kind.WORD, folded(sql.substring(start, end)), start, end);
    }

    private static Token quoted(String sql, int start, int opening, boolean backslashEscapes) {
        char quote = sql.charAt(opening);
        int position = opening + 1;
        while (position < sql.length()) {
            boolean doubled = position + 1 < sql.length() && sql.charAt(position + 1) == quote;
            if (sql.charAt(position) == quote && !doubled) {
                String text = folded(sql.substring(opening + 1, position));
                return new Token(quote == '\'' ? Kind.STRING : Kind.QUOTED_NAME, text, start, position + 1);
            }
            position += sql.charAt(position) == quote || (backslashEscapes && sql.charAt(position) == '\\') ? 2 : 1;
        }
        return new Token(Kind.STRING, "", start, sql.length());
    }

    private static String folded(String name) {
        return Normalizer.normalize(name.toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    }

    private static int afterWord(String sql, int start) {
        int end = start;
        while (end < sql.length() && isWordCharacter(sql.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isWordCharacter(char character) {
        return character == '_'
                || Character.isLetterOrDigit(character)
                || (character > 0x7F && !Character.isSpaceChar(character));
    }

    private static int after(String sql, String closing, int from) {
        int found = sql.indexOf(closing, from);
        return found < 0 ? sql.length() : found + closing.length();
    }

    private static int afterComment(String sql, int start) {
        int depth = 0;
        int position = start;
        do {
            int change = sql.startsWith("/*", position) ? 1 : sql.startsWith("*/", position) ? -1 : 0;
            depth += change;
            position += change == 0 ? 1 : 2;
        } while (depth > 0 && position < sql.length());
        return position;
    }
}
