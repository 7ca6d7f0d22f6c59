package dev.decant.server.trigger;

import dev.decant.disk.OpenFiles;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.source.Origin;
import dev.decant.source.transfer.Listing;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A watched file, since it was first seen with its present size and time. The file's own time proves nothing: copies
 * keep an old one, and servers' clocks differ.
 *
 * @param isFinished whether its writer seems to be done
 */
record WatchedFile(Listing listing, Instant since, boolean isFinished) {
    /** An object appears in a bucket whole, or not at all. */
    private static final Pattern OBJECT = Pattern.compile("(?i)(gs|s3)://");

    /** Files of other formats cannot be cut short and still be read. */
    private static final Pattern LINES = Pattern.compile("(?i)\\.(csv|tsv|txt|log|dat)$");

    /** Some whole files lack the last line break, and some programs never close theirs: neither may wait for ever. */
    private static final int QUIETS_IN_MID_LINE = 3;

    private static final Duration WHILE_OPEN = Duration.ofHours(1);

    /** Judges the files of one table at one moment. */
    record Judge(TableOptions options, Instant now, OpenFiles open) {
        WatchedFile see(Origin origin, Listing listing, @Nullable WatchedFile earlier) {
            boolean isSame = earlier != null && earlier.listing.equals(listing);
            if (earlier != null && isSame && earlier.isFinished) {
                return earlier;
            }
            Instant since = earlier != null && isSame && !earlier.since.isAfter(now) ? earlier.since : now;
            return new WatchedFile(listing, since, isFinished(origin, Duration.between(since, now)));
        }

        Duration quiet() {
            return Duration.ofMillis(Math.round(options.trigger.watchQuiet * 1000));
        }

        private boolean isFinished(Origin origin, Duration unchanged) {
            Path file = origin.localFile();
            if (unchanged.compareTo(quiet()) < 0) {
                return OBJECT.matcher(origin.name()).lookingAt();
            }
            try {
                return file == null || !(mayGoOn(file, unchanged) || isHeld(file, unchanged));
            } catch (IOException leftToTheLoad) {
                return true;
            }
        }

        private boolean mayGoOn(Path file, Duration unchanged) throws IOException {
            if (unchanged.compareTo(quiet().multipliedBy(QUIETS_IN_MID_LINE)) >= 0
                    || !LINES.matcher(file.toString()).find()) {
                return false;
            }
            try (RandomAccessFile text = new RandomAccessFile(file.toFile(), "r")) {
                text.seek(Math.max(0, text.length() - 1));
                int last = text.read();
                return last != '\n' && last != '\r';
            }
        }

        /** {@code sync} is for files that stay open, such as a live log. */
        private boolean isHeld(Path file, Duration unchanged) throws IOException {
            return options.commit.mode != Mode.SYNC && unchanged.compareTo(WHILE_OPEN) < 0 && open.hasWriter(file);
        }
    }
}
