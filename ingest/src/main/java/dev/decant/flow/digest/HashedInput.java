package dev.decant.flow.digest;

import dev.decant.error.Place;
import dev.decant.flow.FileStreams;
import dev.decant.flow.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An input that is hashed as it is read, so that what is recorded is what was loaded, and no second pass is needed. */
public final class HashedInput implements Input {
    private final Input input;
    private final Map<String, String> values;
    private final byte[] buffer;
    private ContentHash hash = new ContentHash();
    private final List<String> heads = new ArrayList<>();
    private boolean endsLine = true;
    private @Nullable InputStream stream;
    private @Nullable Path file;

    /** The buffer is for whatever its reader leaves unread. */
    public HashedInput(Input input, Map<String, String> values, byte[] buffer) {
        this.input = input;
        this.values = values;
        this.buffer = buffer;
    }

    @Override
    public Place place() {
        return input.place();
    }

    @Override
    public Map<String, String> values() {
        return values;
    }

    @Override
    public List<String> containers() {
        return input.containers();
    }

    @Override
    public byte[] head() throws IOException {
        return input.head();
    }

    @Override
    public InputStream bytes() throws IOException {
        stream = new Hashing(input.bytes());
        return stream;
    }

    @Override
    public Path file() throws IOException {
        file = input.file();
        return file;
    }

    public boolean wasTaken() {
        return stream != null || file != null;
    }

    /** Reads whatever is left. */
    public Digest finish() throws IOException {
        if (file != null) {
            hash = new ContentHash();
            heads.clear();
            try (InputStream whole = FileStreams.open(file, Files.size(file))) {
                drain(new Hashing(whole));
            }
        } else {
            drain(stream == null ? bytes() : stream);
        }
        return new Digest(input.place(), values, hash.value(), hash.bytes(), List.copyOf(heads), endsLine);
    }

    private void note(byte[] block, int offset, int count) {
        int at = offset;
        int end = offset + count;
        long nextHead = (long) Digest.SHORTEST_HEAD << heads.size();
        for (; nextHead <= Digest.LONGEST_HEAD && nextHead - hash.bytes() <= end - at; nextHead *= 2) {
            int length = (int) (nextHead - hash.bytes());
            hash.update(block, at, length);
            at += length;
            heads.add(hash.value());
        }
        hash.update(block, at, end - at);
        endsLine = block[end - 1] == '\n' || block[end - 1] == '\r';
    }

    private void drain(InputStream rest) throws IOException {
        int count;
        do {
            count = rest.read(buffer);
        } while (count >= 0);
    }

    /** Not a {@code FilterInputStream}, which would let bytes be skipped unseen. */
    private final class Hashing extends InputStream {
        private final InputStream source;

        Hashing(InputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = source.read(target, offset, length);
            if (count > 0) {
                note(target, offset, count);
            }
            return count;
        }

        @Override
        public int available() throws IOException {
            return source.available();
        }
    }
}
