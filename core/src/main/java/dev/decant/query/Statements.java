package dev.decant.query;

import java.util.List;

/** Finds where statements end in what is typed into the shell. */
public final class Statements {
    private Statements() {}

    /** Whether the text ends with a semicolon that is outside any string or comment, or holds no SQL. */
    public static boolean isComplete(String text) {
        List<Token> tokens = Token.allIn(text);
        if (tokens.isEmpty()) {
            // A comment that is still open would swallow the semicolon.
            return !Token.allIn(text + "\n;").isEmpty();
        }
        return tokens.get(tokens.size() - 1).is(";");
    }

    /** Gives each statement that is not empty, without its semicolon. */
    public static List<String> split(String text) {
        return Token.statementsIn(text, Token.Dialect.DUCKDB).stream()
                .map(tokens -> text.substring(
                        tokens.get(0).start(), tokens.get(tokens.size() - 1).end()))
                .toList();
    }

    /** Whether a statement gives no rows, and only prepares later ones, as {@code CREATE MACRO} does. */
    public static boolean isSetUp(String statement) {
        return Select.SETUP.contains(Token.allIn(statement).get(0).text());
    }
}
