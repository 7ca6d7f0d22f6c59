package dev.decant.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * DuckDB cuts nanoseconds in UTC to microseconds, and keeps those of local times. So a file that has the former is
 * read from a copy whose footer calls them local.
 */
final class NanosecondCopy {
    /** In Thrift: the logical type TIMESTAMP, its flag for UTC set, and the unit NANOS. */
    private static final String UTC_NANOS = new String(HexFormat.of().parseHex("8c111c3c00000000"), ISO_8859_1);

    private static final int FLAG_CLEARED = 0x12;
    private static final int TRAILER_BYTES = 8;

    private NanosecondCopy() {}

    /** Makes a temporary file, which the caller deletes. */
    static Path of(Path file, int timestamps) throws IOException {
        Path copy = Files.createTempFile("decant-", ".parquet");
        try (OutputStream out = Files.newOutputStream(copy, WRITE);
                RandomAccessFile edited = new RandomAccessFile(copy.toFile(), "rw")) {
            Files.copy(file, out);
            edited.seek(edited.length() - TRAILER_BYTES);
            byte[] footer = new byte[Integer.reverseBytes(edited.readInt())];
            long start = edited.length() - TRAILER_BYTES - footer.length;
            edited.seek(start);
            edited.readFully(footer);
            // The schema comes first in a footer, so these matches are its own.
            String text = new String(footer, ISO_8859_1);
            int at = text.indexOf(UTC_NANOS);
            for (int done = 0; done < timestamps && at >= 0; done++) {
                edited.seek(start + at + 1);
                edited.write(FLAG_CLEARED);
                at = text.indexOf(UTC_NANOS, at + 1);
            }
        } catch (IOException e) {
            Files.delete(copy);
            throw e;
        }
        return copy;
    }
}
