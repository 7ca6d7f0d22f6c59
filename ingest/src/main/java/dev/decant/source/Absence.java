package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import org.jspecify.annotations.Nullable;

/** Why a path gives no files. */
public enum Absence {
    NO_FILE("no such file"),
    EMPTY_FOLDER("the folder holds no data files"),
    NO_MATCH("no file matches"),
    NO_FOLDER("no file matches, and there is no such folder");

    /** The cause of an error, by which it is known again. */
    private static final class Cause extends Exception {
        private static final long serialVersionUID = 1L;

        final Absence absence;

        Cause(Absence absence) {
            super(absence.reason, null, false, false);
            this.absence = absence;
        }
    }

    private final String reason;

    Absence(String reason) {
        this.reason = reason;
    }

    /** Null for an error of another kind. */
    public static @Nullable Absence of(DecantException error) {
        return error.getCause() instanceof Cause cause ? cause.absence : null;
    }

    /**
     * Tells a folder that lacks files from a path that is wrong. A bucket's folder goes with its last object, so there
     * the two are the same.
     */
    public static boolean isEmptyFolder(DecantException error) {
        Absence absence = of(error);
        return absence == EMPTY_FOLDER
                || absence == NO_MATCH
                || (absence != null && error.place().input().matches("(?is)(gs|s3)://.*(/|[*?].*)"));
    }

    DecantException at(Place place) {
        return new DecantException(
                Failure.MISSING, place, reason, "check the path, or allow that with --missing skip", new Cause(this));
    }
}
