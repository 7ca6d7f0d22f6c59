package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Makes containers in memory. */
public final class TestArchives {
    /** A file in an archive. */
    public record Member(String name, byte[] content) {}

    private interface Packing {
        void writeTo(OutputStream packed) throws IOException;
    }

    private interface Compression {
        OutputStream around(OutputStream packed) throws IOException;
    }

    private TestArchives() {}

    public static Member member(String name, String text) {
        return new Member(name, text.getBytes(UTF_8));
    }

    public static Member member(String name, byte[] content) {
        return new Member(name, content);
    }

    public static byte[] gzip(String text) {
        return gzip(text.getBytes(UTF_8));
    }

    public static byte[] gzip(byte[] content) {
        return compress(content, GZIPOutputStream::new);
    }

    public static byte[] bzip2(byte[] content) {
        return compress(content, packed -> new BZip2CompressorOutputStream(packed, 1));
    }

    public static byte[] xz(byte[] content) {
        return compress(content, packed -> new XZOutputStream(packed, new LZMA2Options(0)));
    }

    public static byte[] zstd(byte[] content) {
        return compress(content, packed -> new ZstdOutputStream(packed).setChecksum(true));
    }

    public static byte[] lz4(byte[] content) {
        return compress(content, FramedLZ4CompressorOutputStream::new);
    }

    public static byte[] zip(Member... members) {
        return pack(packed -> {
            try (ZipOutputStream zip = new ZipOutputStream(packed)) {
                for (Member member : members) {
                    ZipEntry entry = new ZipEntry(member.name());
                    entry.setTimeLocal(LocalDateTime.of(2020, 1, 1, 0, 0));
                    zip.putNextEntry(entry);
                    zip.write(member.content());
                }
            }
        });
    }

    public static byte[] tar(Member... members) {
        return pack(packed -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, UTF_8.name())) {
                for (Member member : members) {
                    TarArchiveEntry entry = new TarArchiveEntry(member.name(), true);
                    entry.setSize(member.content().length);
                    entry.setModTime(0L);
                    tar.putArchiveEntry(entry);
                    tar.write(member.content());
                    tar.closeArchiveEntry();
                }
            }
        });
    }

    public static byte[] sevenZip(Member... members) {
        return pack(packed -> {
            SeekableInMemoryByteChannel channel = new SeekableInMemoryByteChannel();
            try (SevenZOutputFile archive = new SevenZOutputFile(channel)) {
                for (Member member : members) {
                    SevenZArchiveEntry entry = new SevenZArchiveEntry();
                    entry.setName(member.name());
                    archive.putArchiveEntry(entry);
                    archive.write(member.content());
                    archive.closeArchiveEntry();
                }
                archive.finish();
                packed.write(Arrays.copyOf(channel.array(), (int) channel.size()));
            }
        });
    }

    /** The parts one after another, as {@code cat} joins files. */
    public static byte[] joined(byte[]... parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }

    private static byte[] compress(byte[] content, Compression compression) {
        return pack(packed -> {
            try (OutputStream plain = compression.around(packed)) {
                plain.write(content);
            }
        });
    }

    private static byte[] pack(Packing packing) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try {
            packing.writeTo(packed);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return packed.toByteArray();
    }
}
