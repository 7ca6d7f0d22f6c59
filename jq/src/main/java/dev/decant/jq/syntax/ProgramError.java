package dev.decant.jq.syntax;

/** A fault in a program's text, with the place to show. */
public final class ProgramError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final transient Span span;

    public ProgramError(String reason, Span span) {
        super(reason);
        this.reason = reason;
        this.span = span;
    }

    public String reason() {
        return reason;
    }

    public Span span() {
        return span;
    }
}
