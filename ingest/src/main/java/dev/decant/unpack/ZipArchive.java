package dev.decant.unpack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.flow.BlockStream;
import dev.decant.json.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.jspecify.annotations.Nullable;

/** A zip file, read by its central directory. */
final class ZipArchive implements Archive {
    private static final int ZIP64_END_SIGNATURE = 0x06064B50;
    private static final int ZIP64_END_SIZE = 56;
    private static final int ZIP64_ENTRY_COUNT_OFFSET = 32;
    /** The longest comment, and the three records before it. */
    private static final int LONGEST_TAIL = 0xFFFF + 98;

    private static final int SPANNING_MARK_SIZE = 4;

    private final ArchiveFile file;
    private final ZipFile zip;
    private final Iterator<ZipArchiveEntry> entries;

    ZipArchive(ArchiveFile file) throws IOException {
        this.file = file;
        file.meter().foreseeMembers(largeEntryCount(file));
        try {
            this.zip =
                    ZipFile.builder().setPath(file.path()).setCharset("IBM437").get();
        } catch (IOException e) {
            throw new IOException("its index, which comes last, is missing or unreadable");
        }
        this.entries = zip.getEntries().asIterator();
        // The index that was found belongs to a zip stored in this one, or appended to it.
        if (zip.getFirstLocalFileHeaderOffset() > SPANNING_MARK_SIZE) {
            zip.close();
            throw new IOException("its index does not cover all of it");
        }
    }

    @Override
    public boolean isOfficeFile() {
        return (zip.getEntry("[Content_Types].xml") != null && zip.getEntry("_rels/.rels") != null)
                || zip.getEntry("xl/workbook.xml") != null
                || (zip.getEntry("mimetype") != null && zip.getEntry("content.xml") != null);
    }

    @Override
    public @Nullable Member next() {
        if (!entries.hasNext()) {
            return null;
        }
        ZipArchiveEntry entry = entries.next();
        return new Member(nameOf(entry), typeOf(entry), entry.getSize(), () -> new Verified(entry, open(entry)));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    /** The index is held in memory, so an enormous one is refused unread. Only Zip64 can count past 65,535. */
    private static long largeEntryCount(ArchiveFile file) throws IOException {
        try (RandomAccessFile zip = new RandomAccessFile(file.path().toFile(), "r")) {
            byte[] bytes = new byte[(int) Math.min(zip.length(), LONGEST_TAIL)];
            zip.seek(zip.length() - bytes.length);
            zip.readFully(bytes);
            ByteBuffer tail = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            for (int index = bytes.length - ZIP64_END_SIZE; index >= 0; index--) {
                // The record's own length follows its signature, and does not count those twelve bytes.
                if (tail.getInt(index) == ZIP64_END_SIGNATURE && tail.getLong(index + 4) == ZIP64_END_SIZE - 12) {
                    return tail.getLong(index + ZIP64_ENTRY_COUNT_OFFSET);
                }
            }
            return 0;
        }
    }

    /** Unmarked names are code page 437 by the standard, but macOS and Linux write UTF-8 without saying so. */
    private static String nameOf(ZipArchiveEntry entry) {
        byte[] raw = entry.getRawName();
        boolean isUnmarked = entry.getNameSource() == ZipArchiveEntry.NameSource.NAME;
        return isUnmarked && Utf8.firstInvalid(raw, 0, raw.length) < 0 ? new String(raw, UTF_8) : entry.getName();
    }

    private static Type typeOf(ZipArchiveEntry entry) {
        if (entry.isDirectory() && entry.getSize() <= 0) {
            return Type.FOLDER;
        }
        if (entry.isUnixSymlink()) {
            return Type.SPECIAL;
        }
        return entry.getGeneralPurposeBit().usesEncryption() ? Type.ENCRYPTED : Type.FILE;
    }

    private InputStream open(ZipArchiveEntry entry) throws IOException {
        if (entry.getMethod() == ZipMethod.DEFLATED.getCode()) {
            InputStream packed = new CountedStream(zip.getRawInputStream(entry), file::consume);
            return inflated(new InflateBuffer(
                    packed, (int) Math.min(InflateBuffer.BUFFER_SIZE, entry.getCompressedSize() + 1)));
        }
        if (!zip.canReadEntryData(entry)) {
            throw CorruptInput.unsupported(
                    file.place().inMember(nameOf(entry)), "zip compression method " + entry.getMethod());
        }
        double packedShare = (double) entry.getCompressedSize() / Math.max(1, entry.getSize());
        return new CountedStream(
                zip.getInputStream(entry), count -> file.consume((long) Math.ceil(count * packedShare)));
    }

    /** The library's own inflater works through a small buffer and several more layers. */
    private static InputStream inflated(InflateBuffer inflow) {
        return new BlockStream() {
            @Override
            protected int readSome(byte[] target, int offset, int length) throws IOException {
                return inflow.inflate(target, offset, length);
            }

            @Override
            public void close() throws IOException {
                inflow.close();
            }
        };
    }

    /** The library checks neither the length nor the checksum. */
    private static final class Verified extends BlockStream {
        private final ZipArchiveEntry entry;
        private final InputStream content;
        private final CRC32 checksum = new CRC32();
        private long size;

        Verified(ZipArchiveEntry entry, InputStream content) {
            this.entry = entry;
            this.content = content;
        }

        @Override
        protected int readSome(byte[] target, int offset, int length) throws IOException {
            int count = content.read(target, offset, length);
            if (count >= 0) {
                checksum.update(target, offset, count);
                size += count;
            } else if (checksum.getValue() != entry.getCrc() || (int) size != (int) entry.getSize()) {
                // Only the low half of the size is compared: macOS writes members past 4 GiB without Zip64.
                throw new IOException("its checksum does not match");
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            content.close();
        }
    }
}
