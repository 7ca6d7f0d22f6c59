package dev.decant.output;

import dev.decant.scratch.Scratch;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Bytes that are written now and read back once: in memory while they are few, else in a temporary file. */
final class Spool implements Closeable {
    private static final int MOST_IN_MEMORY = 4 << 20;

    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private OutputStream out = memory;
    private @Nullable Scratch scratch;

    void write(byte[] bytes, int length) throws IOException {
        if (scratch == null && memory.size() + length > MOST_IN_MEMORY) {
            scratch = Scratch.create();
            out = new BufferedOutputStream(Files.newOutputStream(fileIn(scratch)));
            memory.writeTo(out);
        }
        out.write(bytes, 0, length);
    }

    InputStream read() throws IOException {
        out.close();
        return scratch == null ? new ByteArrayInputStream(memory.toByteArray()) : Files.newInputStream(fileIn(scratch));
    }

    @Override
    public void close() throws IOException {
        try {
            out.close();
        } finally {
            if (scratch != null) {
                scratch.close();
            }
        }
    }

    private static Path fileIn(Scratch scratch) {
        return scratch.folder().resolve("rows");
    }
}
