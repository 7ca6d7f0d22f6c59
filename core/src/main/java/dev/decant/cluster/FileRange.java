package dev.decant.cluster;

import dev.decant.error.Place;
import dev.decant.flow.Input;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Some bytes of a plain file in a job's folder, as an input. Closing it closes its streams. */
class FileRange implements Input, Closeable {
    private static final int HEAD_BYTES = 8;

    private final SharedFolder folder;
    private final LoadJob.Source source;
    private final long from;
    private final long to;
    private final List<InputStream> opened = new ArrayList<>();

    FileRange(SharedFolder folder, LoadJob.Source source, long from, long to) {
        this.folder = folder;
        this.source = source;
        this.from = from;
        this.to = to;
    }

    /** All of an origin, from its file on this machine. */
    static FileRange whole(LoadJob.Source source, Path file) {
        String path = file.toAbsolutePath().toString();
        return new FileRange(
                new MountedFolder(""),
                new LoadJob.Source(source.name(), path, source.bytes(), source.values(), Set.of(), Map.of()),
                0,
                source.bytes());
    }

    @Override
    public Place place() {
        return Place.of(source.name());
    }

    @Override
    public Map<String, String> values() {
        return source.ownValues().getOrDefault(source.name(), source.values());
    }

    /** Only the start of a file can hold a byte order mark. */
    @Override
    public byte[] head() throws IOException {
        return from > 0 ? new byte[0] : bytes().readNBytes(HEAD_BYTES);
    }

    @Override
    public InputStream bytes() throws IOException {
        InputStream in = folder.open(source.file(), from);
        opened.add(in);
        return new Bounded(in, to - from);
    }

    @Override
    public Path file() {
        throw new UnsupportedOperationException("only text is read in ranges");
    }

    @Override
    public void close() throws IOException {
        for (InputStream in : opened) {
            in.close();
        }
    }

    private static final class Bounded extends InputStream {
        private final InputStream source;
        private long left;

        Bounded(InputStream source, long length) {
            this.source = source;
            this.left = length;
        }

        @Override
        public int read() throws IOException {
            int next = left == 0 ? -1 : source.read();
            left -= next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = left == 0 ? -1 : source.read(target, offset, (int) Math.min(length, left));
            left -= Math.max(count, 0);
            return count;
        }

        /** Readers ask this to learn whether they would have to wait, which for a file they never do. */
        @Override
        public int available() {
            return 1;
        }
    }
}
