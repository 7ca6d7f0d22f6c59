package dev.decant.error;

/** The kinds of failure, each with its exit code. */
public enum Failure {
    /** Bad data or a failed check. */
    BAD_DATA(1),
    /** A wrong command line or configuration. */
    USAGE(2),
    /** An input is not there. */
    MISSING(3),
    /** An outside service failed. */
    SERVICE(4);

    private final int exitCode;

    Failure(int exitCode) {
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }
}
