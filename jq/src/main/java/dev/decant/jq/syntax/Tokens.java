package dev.decant.jq.syntax;

import org.jspecify.annotations.Nullable;

/** The parser's position among the tokens. It looks ahead only when asked, so a string's inside is never cut up. */
final class Tokens {
    private final Lexer lexer;
    private @Nullable Token ahead;
    private Span last;

    Tokens(Lexer lexer) {
        this.lexer = lexer;
        this.last = lexer.previous();
    }

    Token peek() {
        if (ahead == null) {
            ahead = lexer.next();
        }
        return ahead;
    }

    Token take() {
        Token token = peek();
        ahead = null;
        last = token.span();
        return token;
    }

    boolean at(String word) {
        return peek().is(word);
    }

    boolean at(Token.Type type) {
        return peek().type() == type;
    }

    boolean accept(String word) {
        boolean found = at(word);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw unexpected(Token.quoted(word));
        }
    }

    Token expect(Token.Type type, String description) {
        if (!at(type)) {
            throw unexpected(description);
        }
        return take();
    }

    String stringText() {
        return lexer.stringText();
    }

    boolean opensInterpolation() {
        boolean opens = lexer.opensInterpolation();
        last = lexer.previous();
        return opens;
    }

    /** From {@code start} through what was taken last. */
    Span since(Span start) {
        return start.through(last);
    }

    ProgramError unexpected(String expected) {
        return new ProgramError(
                "syntax error, unexpected " + peek().description() + (expected.isEmpty() ? "" : ", expecting ")
                        + expected,
                peek().span());
    }
}
