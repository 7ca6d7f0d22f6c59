package dev.decant.source;

import dev.decant.flow.FileStreams;
import dev.decant.scratch.Scratch;
import dev.decant.source.extract.ExtractFile;
import dev.decant.source.transfer.PartialDownload;
import dev.decant.source.transfer.RawCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The bytes of a fetched origin: a local file, a download on its way to being one, or, under {@link SourceContext.Use#STREAM} only, a stream. */
public final class Content {
    private final @Nullable Path file;
    private final @Nullable InputStream stream;
    private final long size;
    private final @Nullable String stamp;
    private final boolean isTemporary;
    private @Nullable PartialDownload arrival;
    private @Nullable ExtractFile extract;
    private @Nullable Instant modified;

    private Content(
            @Nullable Path file, @Nullable InputStream stream, long size, @Nullable String stamp, boolean isTemporary) {
        this.file = file;
        this.stream = stream;
        this.size = size;
        this.stamp = stamp;
        this.isTemporary = isTemporary;
    }

    static Content ofFile(Path file, long size, @Nullable String stamp) {
        return new Content(file, null, size, stamp, false);
    }

    /** Notes the time of modification that a local file had at this size. */
    Content modifiedAt(Instant time) {
        modified = time;
        return this;
    }

    Optional<Instant> modified() {
        return Optional.ofNullable(modified);
    }

    static Content ofTemporary(Path file, long size) {
        return new Content(file, null, size, null, true);
    }

    static Content ofKept(RawCache.Copy copy) {
        return ofFile(copy.file(), copy.size(), copy.stamp());
    }

    static Content ofArrival(PartialDownload arrival) {
        Content content = new Content(null, null, -1, null, false);
        content.arrival = arrival;
        return content;
    }

    static Content ofGrowing(ExtractFile extract) {
        Content content = new Content(extract.path(), null, -1, null, true);
        content.extract = extract;
        return content;
    }

    static Content ofStream(InputStream stream, long size) {
        return new Content(null, stream, size, null, false);
    }

    /** Reads the stream to its end, and closes it. */
    static Content copyOf(InputStream stream, Scratch scratch) throws IOException {
        try (stream) {
            Path copy = scratch.copyOf(stream);
            return new Content(copy, null, Files.size(copy), null, true);
        }
    }

    /**
     * A cheap sign of change: under one name, equal stamps mean equal bytes. Null where nothing can be trusted to say
     * so, as for a stream, a paged request or a file written a moment ago.
     */
    public @Nullable String stamp() throws IOException {
        return arrival == null ? stamp : arrival.whole().stamp();
    }

    /** The number of bytes, or -1 for a stream, a growing extract or an unfinished download that has not said. */
    public long size() {
        return arrival == null ? size : arrival.size();
    }

    public boolean isStream() {
        return stream != null;
    }

    /** Whether reading on could mean waiting for a download. */
    public boolean isArriving() {
        return arrival != null && !arrival.isWhole();
    }

    /** The file that holds the bytes, once they have all come. A stream has none. */
    public Path file() throws IOException {
        if (extract != null) {
            return extract.whole();
        }
        return arrival == null ? Objects.requireNonNull(file) : arrival.whole().file();
    }

    /** Opens the bytes; the caller closes them. A stream can be opened once. */
    public InputStream open() throws IOException {
        if (arrival != null) {
            return arrival.open();
        }
        if (extract != null) {
            return extract.open();
        }
        if (stream != null) {
            return stream;
        }
        return FileStreams.open(file(), size);
    }

    /** Gives up what was set aside for reading it. */
    void release() throws IOException {
        if (stream != null) {
            stream.close();
        } else if (isTemporary && file != null) {
            Files.deleteIfExists(file);
        }
    }
}
