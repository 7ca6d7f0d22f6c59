package dev.decant.source.extract;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.schema.ColumnType;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an extract: a header with the columns, the rows, and a length of -1. A row is its length in four bytes and
 * then its values as PostgreSQL sends them, so that those need no decoding yet: each is its length in four bytes (-1 for
 * null) and its bytes. Tables record the hash of their extracts, so the same rows must keep the same bytes.
 */
public final class ExtractWriter implements Closeable {
    public static final String SIGNATURE = "\0DECANTX";
    public static final ColumnType BLOB = ColumnType.of("blob");

    private static final int ARRAY_HEADER = 12;

    /** After so many bytes, the types are seldom still to change, and the rows may be read while more are written. */
    private static final int FIRST_ROWS = 8 << 20;

    private final ExtractFile extract;
    private final FileChannel file;
    private final List<ExtractColumn> columns;
    private final @Nullable ColumnTypeFinder[] finders;
    private int searched;
    private long size;

    /** The columns as readers have been told them. */
    private @Nullable List<ExtractColumn> announced;

    private boolean isRetyped;

    public ExtractWriter(ExtractFile extract, List<ExtractColumn> columns) throws IOException {
        this.extract = extract;
        this.columns = columns;
        this.finders = new ColumnTypeFinder[columns.size()];
        for (int column = 0; column < finders.length; column++) {
            finders[column] = ColumnTypeFinder.of(columns.get(column));
            searched = finders[column] == null ? searched : column + 1;
        }
        this.file = FileChannel.open(extract.path(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        this.size = writeHeader(columns);
    }

    /** Where the elements of an array begin, after a size and a lower bound for each of its dimensions. */
    public static int firstElement(byte[] bytes, int array) {
        return array + ARRAY_HEADER + 2 * Integer.BYTES * BigEndian.int32(bytes, array);
    }

    public List<ExtractColumn> columns() {
        return columns;
    }

    /** Takes the rows out of a buffer, if they are worth a write. */
    public void writeIfFull(RowBuffer rows) throws IOException {
        if (rows.size() >= RowBuffer.BLOCK) {
            write(rows);
        }
    }

    /** Takes the rows out of a buffer. */
    public void write(RowBuffer rows) throws IOException {
        if (extract.isAbandoned()) {
            throw new InterruptedIOException();
        }
        byte[] bytes = rows.finish();
        for (int row = 0; searched > 0 && row < rows.count(); row++) {
            findTypes(bytes, rows.start(row));
        }
        // The channel copies what it is given, and large pieces fall out of the processor's cache.
        for (int at = 0; at < rows.size(); at += RowBuffer.BLOCK) {
            size = write(ByteBuffer.wrap(bytes, at, Math.min(RowBuffer.BLOCK, rows.size() - at)), size);
        }
        rows.clear();
        if (size >= FIRST_ROWS && !isRetyped) {
            announce();
        }
    }

    /** Ends the rows, and gives each column the type that holds them all. */
    public void finish(Place place, Reporter reporter) throws IOException {
        write(ByteBuffer.wrap(new byte[] {-1, -1, -1, -1}), size);
        writeHeader(settled());
        for (int column = 0; column < finders.length; column++) {
            ColumnTypeFinder finder = finders[column];
            if (finder != null && !finder.misfit().isEmpty()) {
                reporter.warn(
                        place,
                        "column " + columns.get(column).name() + " is read as text, to keep its value "
                                + finder.misfit(),
                        "to have another type, declare it with --types, and name what stands for no value with --nulls");
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void announce() throws IOException {
        if (announced == null) {
            announced = settled();
            writeHeader(announced);
        }
        isRetyped = !announced.equals(settled());
        if (isRetyped) {
            extract.retype();
        } else {
            extract.grow(size);
        }
    }

    private List<ExtractColumn> settled() {
        List<ExtractColumn> settled = new ArrayList<>();
        for (ColumnTypeFinder finder : finders) {
            settled.add(finder == null ? columns.get(settled.size()) : finder.settled());
        }
        return settled;
    }

    private void findTypes(byte[] bytes, int row) {
        int at = row + Integer.BYTES;
        for (int column = 0; column < searched; column++) {
            int length = BigEndian.int32(bytes, at);
            at += Integer.BYTES;
            ColumnTypeFinder finder = finders[column];
            if (finder != null && length >= 0) {
                finder.add(bytes, at, length);
            }
            at += Math.max(0, length);
        }
    }

    private long writeHeader(List<ExtractColumn> described) throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(header);
        out.write(SIGNATURE.getBytes(US_ASCII));
        out.writeShort(described.size());
        for (ExtractColumn column : described) {
            column.write(out);
        }
        return write(ByteBuffer.wrap(header.toByteArray()), 0);
    }

    /** Gives the position after the bytes. */
    private long write(ByteBuffer bytes, long position) throws IOException {
        long at = position;
        while (bytes.hasRemaining()) {
            at += file.write(bytes, at);
        }
        return at;
    }
}
