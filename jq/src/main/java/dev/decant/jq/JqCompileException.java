package dev.decant.jq;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.syntax.ProgramError;

/** A fault in a program's text. The message names the place, and ends with the line and a row of carets under it. */
public final class JqCompileException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;
    private final int column;

    JqCompileException(ProgramError error) {
        super(error.reason() + " at " + error.span().file() + ", line "
                + error.span().line() + ", column " + error.span().column() + ":\n"
                + error.span().excerpt());
        this.line = error.span().line();
        this.column = error.span().column();
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }
}
