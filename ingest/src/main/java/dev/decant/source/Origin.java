package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.scratch.Scratch;
import dev.decant.source.transfer.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file, stream, download or paged request, before it is fetched and unpacked. */
public final class Origin {
    /** The kinds of origin. */
    public enum Kind {
        FILE,
        /** Stdin or a named pipe: its name says nothing about its content. */
        STREAM,
        DOWNLOAD,
        /** Its content is the records of all its pages, as JSON lines. */
        PAGED,
        /** A table or a query of a database. */
        TABLE
    }

    private final Origins origins;
    private final int index;
    private final ResolvedSource target;
    private final Map<String, String> values;

    Origin(Origins origins, int index, ResolvedSource target, Map<String, String> values) {
        this.origins = origins;
        this.index = index;
        this.target = target;
        this.values = values;
    }

    /** Free of secrets. In a load, a file's name is relative to the project, or absolute if it lies outside. */
    public String name() {
        return target.name();
    }

    /** The template values that led to it: {@code date} and the {@code each} variables. */
    public Map<String, String> values() {
        return values;
    }

    /** An increment counts as a stream, whatever it comes from. */
    public Kind kind() {
        return origins.isAlwaysNew() ? Kind.STREAM : target.kind();
    }

    /** What it stands for, if it is of a database. */
    public @Nullable SourceTable table() {
        return target.fetcher() instanceof SourceTable table ? table : null;
    }

    /** Where it lies, if it is a local file. */
    public @Nullable Path localFile() {
        return target.localFile();
    }

    /** Its size and time, without fetching it; nothing for a stream, a web address or a file that is not there. */
    public Optional<Listing> listing() {
        Path file = target.localFile();
        if (file == null) {
            return target.listing();
        }
        try {
            return Optional.of(new Listing(
                    Files.size(file), Files.getLastModifiedTime(file).toInstant()));
        } catch (IOException leftToFetching) {
            return Optional.empty();
        }
    }

    /** Why it is not there, if listing has shown that already. */
    public Optional<DecantException> knownAbsence() {
        return target.fetcher() instanceof ResolvedSource.Absent absent
                ? Optional.of(absent.error())
                : Optional.empty();
    }

    /** The time of modification of what {@link #fetch} gives, where its file system or its folder tells one. */
    public Optional<Instant> modified() throws IOException {
        return fetch().flatMap(Content::modified).or(() -> listing().map(Listing::modified));
    }

    /** Where those who read it may make temporary files. */
    public Scratch scratch() {
        return origins.scratch();
    }

    /**
     * Fetches it, after those before it, and starts the downloads that follow. Later calls give the same answer.
     *
     * @return nothing if it is absent and {@code missing} allows that, which has then been reported
     */
    public Optional<Content> fetch() throws IOException {
        return origins.fetch(index);
    }

    ResolvedSource target() {
        return target;
    }
}
