package dev.decant.unpack;

import dev.decant.error.Place;
import dev.decant.flow.BlockStream;
import dev.decant.flow.Input;
import dev.decant.source.Content;
import dev.decant.source.Origin;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes at one level of unpacking, with a look at how they begin. The innermost level is an input. */
final class Payload implements Input, Closeable {
    private static final int HEAD_SIZE = 8;

    private final Origin origin;
    private final Place place;
    private final List<String> containers;
    private final InputStream source;
    private final boolean isLive;
    private final @Nullable Content ownFile;
    private final byte[] peeked = new byte[Signature.TAR_BLOCK];
    private int peekedCount;
    private boolean hasEnded;
    private @Nullable Path copy;
    private @Nullable InputStream reopened;

    private Payload(
            Origin origin,
            Place place,
            List<String> containers,
            InputStream source,
            boolean isLive,
            @Nullable Content ownFile) {
        this.origin = origin;
        this.place = place;
        this.containers = containers;
        this.source = source;
        this.isLive = isLive;
        this.ownFile = ownFile;
    }

    static Payload of(Origin origin, Content content, InputStream bytes) {
        return new Payload(
                origin,
                Place.of(origin.name()),
                List.of(),
                bytes,
                content.isStream(),
                content.isStream() ? null : content);
    }

    /** Wraps what was unpacked from this payload, and takes over the closing of it. */
    Payload inner(Signature container, Place innerPlace, InputStream bytes) {
        List<String> around = new ArrayList<>(containers);
        around.add(container.toString());
        return new Payload(origin, innerPlace, around, bytes, isLive && copy == null, null);
    }

    /** Lets what is being unpacked from this payload run ahead of its reader, unless it waits for a pipe or a server. */
    InputStream ahead(InputStream unpacked) {
        return isLive && copy == null ? unpacked : new ReadAhead(unpacked);
    }

    /** How many times it has been unpacked. */
    int layer() {
        return containers.size();
    }

    @Override
    public List<String> containers() {
        return containers;
    }

    /** The byte at an index within the first block, or -1 if the payload is shorter. */
    int peek(int index) throws IOException {
        while (index >= peekedCount && !hasEnded) {
            int count = source.read(peeked, peekedCount, peeked.length - peekedCount);
            hasEnded = count < 0;
            peekedCount += Math.max(count, 0);
        }
        return index < peekedCount ? peeked[index] & 0xFF : -1;
    }

    /** Whether looking beyond this index could mean waiting for a pipe or a server. */
    boolean isWaitingAfter(int index) {
        return isLive && index + 1 >= peekedCount;
    }

    /** Reads on through what is left, up to a limit, unless that could mean waiting. */
    void skipOn(long limit) throws IOException {
        byte[] buffer = new byte[InflateBuffer.BUFFER_SIZE];
        long left = isLive || hasEnded ? 0 : limit;
        for (int count = 0; left > 0 && count >= 0; left -= count) {
            count = source.read(buffer);
        }
    }

    /** Whether this is the origin's own file, rather than something that had to be unpacked or received. */
    boolean isOwnFile() {
        return ownFile != null;
    }

    @Override
    public Place place() {
        return place;
    }

    @Override
    public Map<String, String> values() {
        return origin.values();
    }

    /** Of a slow pipe it may give less, if that is a whole line. */
    @Override
    public byte[] head() throws IOException {
        int length = 0;
        while (length < HEAD_SIZE && peek(length) >= 0) {
            length++;
            if (peeked[length - 1] == '\n' && isWaitingAfter(length - 1)) {
                break;
            }
        }
        return Arrays.copyOf(peeked, length);
    }

    @Override
    public InputStream bytes() throws IOException {
        return copy == null ? new Rejoined(source, peekedCount) : new Rejoined(reopen(copy), 0);
    }

    @Override
    public Path file() throws IOException {
        if (ownFile != null) {
            return ownFile.file();
        }
        if (copy == null) {
            copy = origin.scratch().copyOf(bytes());
        }
        return copy;
    }

    @Override
    public void close() throws IOException {
        source.close();
        if (reopened != null) {
            reopened.close();
        }
        if (copy != null) {
            Files.deleteIfExists(copy);
        }
    }

    private InputStream reopen(Path file) throws IOException {
        reopened = Files.newInputStream(file);
        return reopened;
    }

    /** What was peeked at, and then the rest. Closing it does nothing. */
    private final class Rejoined extends BlockStream {
        private final InputStream rest;
        private final int replayEnd;
        private int replayed;
        private boolean isDone = hasEnded && copy == null;

        Rejoined(InputStream rest, int replayEnd) {
            this.rest = rest;
            this.replayEnd = replayEnd;
        }

        @Override
        protected int readSome(byte[] target, int offset, int length) throws IOException {
            if (replayed < replayEnd) {
                int count = Math.min(length, replayEnd - replayed);
                System.arraycopy(peeked, replayed, target, offset, count);
                replayed += count;
                return count;
            }
            int count = isDone ? -1 : rest.read(target, offset, length);
            isDone = count < 0;
            hasEnded |= isDone;
            return count;
        }

        /** Readers ask this to learn whether they would have to wait, which for a file they never do. */
        @Override
        public int available() throws IOException {
            if (replayed < replayEnd) {
                return replayEnd - replayed;
            }
            if (isDone) {
                return 0;
            }
            return isLive ? rest.available() : 1;
        }
    }
}
