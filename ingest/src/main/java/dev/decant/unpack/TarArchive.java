package dev.decant.unpack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** A tar stream, or several one after another. It is read to its last byte, so that a checksum around it counts. */
final class TarArchive implements Archive {
    /** The library holds a member's long name and attributes in memory, whatever size they claim. */
    private static final int MOST_HEADER_BYTES = 16 << 20;

    private final InputStream source;
    private Entries entries;
    private long allowance = MOST_HEADER_BYTES;

    TarArchive(InputStream source) {
        this.source = new BufferedInputStream(new CountedStream(source, this::spend));
        this.entries = new Entries(this.source);
    }

    @Override
    public @Nullable Member next() throws IOException {
        TarArchiveEntry entry = entries.getNextEntry();
        while (entry == null) {
            if (!entries.hasEndMark) {
                throw new EOFException();
            }
            if (!skipPadding()) {
                return null;
            }
            entries = new Entries(source);
            entry = entries.getNextEntry();
        }
        if (!entry.isCheckSumOK()) {
            throw new IOException("a header's checksum does not match");
        }
        allowance = MOST_HEADER_BYTES + Math.min(entry.getSize(), Long.MAX_VALUE / 2);
        return new Member(
                entry.getName(), typeOf(entry), entry.getRealSize(), () -> CloseShieldInputStream.wrap(entries));
    }

    @Override
    public void close() throws IOException {
        entries.close();
    }

    private void spend(long count) {
        allowance -= count;
        if (allowance < 0) {
            throw new UncheckedIOException(new IOException("a header has no end"));
        }
    }

    private static Type typeOf(TarArchiveEntry entry) {
        if (entry.isDirectory()) {
            return Type.FOLDER;
        }
        boolean isDevice = entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO();
        return isDevice || entry.isSymbolicLink() || entry.isLink() ? Type.SPECIAL : Type.FILE;
    }

    /** Returns whether anything follows the zeros. */
    private boolean skipPadding() throws IOException {
        int next;
        do {
            allowance++;
            source.mark(1);
            next = source.read();
        } while (next == 0);
        source.reset();
        return next > 0;
    }

    /** The library takes a tar that is cut off between two members, or within a header, for a whole one. */
    private static final class Entries extends TarArchiveInputStream {
        boolean hasEndMark;

        Entries(InputStream source) {
            super(source, Signature.TAR_BLOCK, UTF_8.name());
        }

        @Override
        protected boolean isEOFRecord(byte @Nullable [] block) {
            boolean isEnd = super.isEOFRecord(block);
            hasEndMark |= isEnd && block != null;
            return isEnd;
        }
    }
}
