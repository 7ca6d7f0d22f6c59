package dev.decant.unpack;

import dev.decant.flow.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.PasswordRequiredException;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.jspecify.annotations.Nullable;

/** A 7z file. The library verifies the checksums. */
final class SevenZipArchive implements Archive {
    /** The high half of the attributes is a Unix mode. */
    private static final int UNIX_TYPE_SHIFT = 28;

    private static final int UNIX_LINK = 0xA;

    private final ArchiveFile file;
    private final SevenZFile archive;

    SevenZipArchive(ArchiveFile file) throws IOException {
        this.file = file;
        try {
            this.archive = SevenZFile.builder()
                    .setPath(file.path())
                    .setMaxMemoryLimitKiB(Decompressors.dictionaryLimitKib())
                    .get();
        } catch (PasswordRequiredException e) {
            throw CorruptInput.encrypted(file.place());
        }
    }

    @Override
    public @Nullable Member next() throws IOException {
        SevenZArchiveEntry entry;
        try {
            entry = archive.getNextEntry();
        } catch (PasswordRequiredException e) {
            throw CorruptInput.encrypted(file.place());
        }
        if (entry == null) {
            return null;
        }
        String name = entry.getName() == null ? "" : entry.getName();
        return new Member(name, typeOf(entry), entry.getSize(), () -> content(entry));
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }

    private static Type typeOf(SevenZArchiveEntry entry) {
        if (entry.isDirectory()) {
            return Type.FOLDER;
        }
        boolean isLink =
                entry.getHasWindowsAttributes() && entry.getWindowsAttributes() >>> UNIX_TYPE_SHIFT == UNIX_LINK;
        return isLink || entry.isAntiItem() ? Type.SPECIAL : Type.FILE;
    }

    private InputStream content(SevenZArchiveEntry entry) {
        return new BlockStream() {
            private long size;
            private long consumed;

            @Override
            protected int readSome(byte[] target, int offset, int length) throws IOException {
                int count;
                try {
                    count = archive.read(target, offset, length);
                } catch (PasswordRequiredException e) {
                    throw CorruptInput.encrypted(file.place());
                }
                if (count > 0) {
                    size += count;
                    long total = archive.getStatisticsForCurrentEntry().getCompressedCount();
                    file.consume(total - consumed);
                    consumed = total;
                } else if (size < entry.getSize()) {
                    throw new IOException("a member is shorter than it claims");
                }
                return count;
            }
        };
    }
}
