package dev.decant.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns whatever ended a command or a load into an error with a cause and a remedy. */
public final class Failures {
    private static final int DEEPEST_CAUSE = 20;

    private Failures() {}

    /** Throws what another thread has failed with, if anything. */
    public static void rethrow(@Nullable Throwable failure) throws IOException {
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw failure instanceof IOException checked ? checked : new IOException(failure);
        }
    }

    public static DecantException explain(Throwable thrown) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && causes.size() < DEEPEST_CAUSE; cause = cause.getCause()) {
            causes.add(cause);
        }
        // These two are the real cause however the code that met them understood it.
        for (Throwable cause : causes) {
            if (cause instanceof OutOfMemoryError) {
                return outOfMemory();
            }
            if (isFullDisk(cause)) {
                return DecantException.service(
                        placeOf(cause),
                        "no space left on the disk",
                        "free some space (decant clean removes cached downloads) and run the command again");
            }
        }
        for (Throwable cause : causes) {
            if (cause instanceof DecantException explained) {
                return explained;
            }
            if (cause instanceof IOException failure) {
                return inputOutput(failure);
            }
            if (cause instanceof InvalidPathException path) {
                return DecantException.usage(Place.of(path.getInput()), "this is not a valid path", "rename the file");
            }
            if (cause instanceof StackOverflowError) {
                return DecantException.badData(
                        Place.NOWHERE,
                        "the data or the program is nested too deeply",
                        "flatten it, or lower --max-nesting");
            }
        }
        return new DecantException(
                Failure.BAD_DATA,
                Place.NOWHERE,
                "Decant failed unexpectedly: " + causes.get(causes.size() - 1),
                "please report this, with the trace that DECANT_TRACE=1 prints",
                thrown);
    }

    private static DecantException outOfMemory() {
        return DecantException.badData(
                Place.NOWHERE,
                "out of memory, with a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB",
                "work on one record at a time, or allow more with --memory or in the container");
    }

    private static boolean isFullDisk(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        return !(cause instanceof DecantException)
                && (message.contains("No space left on device")
                        || message.contains("Disk quota exceeded")
                        || message.contains("File too large")
                        || message.contains("SQLITE_FULL"));
    }

    private static DecantException inputOutput(IOException failure) {
        Place place = placeOf(failure);
        if (failure instanceof NoSuchFileException) {
            return DecantException.missing(place, "there is no such file or folder", "check the path");
        }
        if (failure instanceof AccessDeniedException) {
            return DecantException.usage(place, "permission denied", "check its owner and permissions");
        }
        String reason = failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
        return DecantException.service(
                place,
                "reading or writing failed: "
                        + Objects.requireNonNullElse(reason, failure.getClass().getSimpleName()),
                "check the path, the disk or the connection, and run the command again");
    }

    private static Place placeOf(Throwable cause) {
        return cause instanceof FileSystemException onFile && onFile.getFile() != null
                ? Place.of(onFile.getFile())
                : Place.NOWHERE;
    }
}
