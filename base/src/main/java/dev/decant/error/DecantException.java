package dev.decant.error;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. The command line renders its fields once, with no stack trace. */
public final class DecantException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Failure failure;
    private final Place place;
    private final String reason;
    private final String remedy;

    /**
     * Describes a failure.
     *
     * @param reason what is wrong, as a lower-case phrase with no full stop
     * @param remedy what to do about it, in the same form; options are spelled as flags
     */
    public DecantException(Failure failure, Place place, String reason, String remedy, @Nullable Throwable cause) {
        super(place.describe(reason), cause);
        this.failure = failure;
        this.place = place;
        this.reason = reason;
        this.remedy = remedy;
    }

    public static DecantException badData(Place place, String reason, String remedy) {
        return new DecantException(Failure.BAD_DATA, place, reason, remedy, null);
    }

    public static DecantException usage(String reason, String remedy) {
        return usage(Place.NOWHERE, reason, remedy);
    }

    public static DecantException usage(Place place, String reason, String remedy) {
        return new DecantException(Failure.USAGE, place, reason, remedy, null);
    }

    public static DecantException missing(Place place, String reason, String remedy) {
        return new DecantException(Failure.MISSING, place, reason, remedy, null);
    }

    public static DecantException service(Place place, String reason, String remedy) {
        return new DecantException(Failure.SERVICE, place, reason, remedy, null);
    }

    public Failure failure() {
        return failure;
    }

    public Place place() {
        return place;
    }

    public String reason() {
        return reason;
    }

    public String remedy() {
        return remedy;
    }
}
