package dev.decant.googlesql;

import dev.decant.error.DecantException;
import java.util.List;

/** A position among the lexemes of a script. */
final class Cursor {
    final Script script;
    private final List<Lexeme> lexemes;
    private int position;

    Cursor(Script script) {
        this.script = script;
        this.lexemes = Lexeme.allIn(script);
    }

    /** The lexeme so far ahead of the next one; -1 is the last that was taken. */
    Lexeme peek(int distance) {
        int index = position + distance;
        return lexemes.get(index < 0 || index >= lexemes.size() ? lexemes.size() - 1 : index);
    }

    Lexeme peek() {
        return peek(0);
    }

    Lexeme take() {
        position++;
        return peek(-1);
    }

    /** Takes these keywords if they all come next. */
    boolean skip(String... keywords) {
        for (int index = 0; index < keywords.length; index++) {
            if (!peek(index).is(keywords[index])) {
                return false;
            }
        }
        position += keywords.length;
        return true;
    }

    void expect(String keyword) {
        if (!skip(keyword)) {
            throw unexpected(peek());
        }
    }

    String takeName() {
        if (!peek().isName()) {
            throw unexpected(peek());
        }
        return take().text();
    }

    DecantException unexpected(Lexeme lexeme) {
        String found = lexeme.kind() == Lexeme.Kind.END
                ? "the query ends too soon"
                : "unexpected " + script.text().substring(lexeme.start(), lexeme.end());
        return script.mistake(
                lexeme.start(), found, "correct the SQL; docs/googlesql.md lists what --dialect bigquery reads");
    }
}
