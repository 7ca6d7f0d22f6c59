package dev.decant.json;

/** Text that is not JSON. The message is jq's, with a line and column counted from where the parser started. */
public final class JsonSyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What kind of remedy there is. */
    public enum Problem {
        MALFORMED,
        /** A word stands where a value should. */
        NO_VALUE,
        /** The text ends in the middle of a value. */
        UNFINISHED,
        TOO_DEEP,
        NOT_UTF8
    }

    private final Problem problem;
    private final String reason;
    private final boolean isAtEnd;
    private final long line;
    private final long column;
    private final long culprit;

    JsonSyntaxException(Problem problem, String reason, long line, long column, long culprit) {
        this(problem, reason, false, line, column, culprit);
    }

    JsonSyntaxException(Problem problem, String reason, boolean isAtEnd, long line, long column, long culprit) {
        super(null, null, false, false);
        this.isAtEnd = isAtEnd;
        this.problem = problem;
        this.reason = reason;
        this.line = line;
        this.column = column;
        this.culprit = culprit;
    }

    @Override
    public String getMessage() {
        return line == 0 ? reason() : reason() + " at line " + line + ", column " + column;
    }

    public Problem problem() {
        return problem;
    }

    /** The message without its place. */
    public String reason() {
        return isAtEnd ? reason + " at EOF" : reason;
    }

    /** The same, for a caller whose text was only a part of the input, so that its end means nothing. */
    public String reasonWithoutEnd() {
        return reason;
    }

    /** The line at which jq notices the problem, which may be just past it. */
    public long line() {
        return line;
    }

    public long column() {
        return column;
    }

    /** How many bytes come before the one that is to blame. */
    public long culprit() {
        return culprit;
    }
}
