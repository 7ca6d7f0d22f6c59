package dev.decant.source.extract;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.schema.ColumnType;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an extract: a header with the columns, the rows, and two bytes of -1. A row is laid out as in PostgreSQL's
 * binary COPY, so that those need no decoding yet: the number of its values in two bytes, and then each value's length
 * in four (-1 for null) and its bytes.
 */
public final class ExtractWriter implements Closeable {
    public static final String SIGNATURE = "\0DECANTX";
    public static final ColumnType BLOB = ColumnType.of("blob");

    private static final int ARRAY_HEADER = 12;

    private final RandomAccessFile file;
    private final List<ExtractColumn> columns;
    private final @Nullable ColumnTypeFinder[] surveys;
    private int surveyed;

    public ExtractWriter(Path path, List<ExtractColumn> columns) throws IOException {
        this.columns = columns;
        this.surveys = new ColumnTypeFinder[columns.size()];
        for (int column = 0; column < surveys.length; column++) {
            surveys[column] = ColumnTypeFinder.of(columns.get(column));
            surveyed = surveys[column] == null ? surveyed : column + 1;
        }
        this.file = new RandomAccessFile(path.toFile(), "rw");
        writeHeader(columns);
    }

    /** Where the elements of an array begin, after a size and a lower bound for each of its dimensions. */
    public static int firstElement(byte[] bytes, int array) {
        return array + ARRAY_HEADER + 2 * Integer.BYTES * BigEndian.int32(bytes, array);
    }

    /** Takes the rows out of a buffer. */
    public void write(RowBuffer rows) throws IOException {
        byte[] bytes = rows.bytes();
        for (int row = 0; surveyed > 0 && row < rows.count(); row++) {
            survey(bytes, rows.start(row));
        }
        // The stream copies what it is given, and large pieces fall out of the processor's cache.
        for (int at = 0; at < rows.size(); at += RowBuffer.BLOCK) {
            file.write(bytes, at, Math.min(RowBuffer.BLOCK, rows.size() - at));
        }
        rows.clear();
    }

    /** Ends the rows, and gives each column the type that holds them all. */
    public void finish(Place place, Reporter reporter) throws IOException {
        file.write(new byte[] {-1, -1});
        List<ExtractColumn> settled = new ArrayList<>();
        for (ExtractColumn column : columns) {
            ColumnTypeFinder survey = surveys[settled.size()];
            settled.add(survey == null ? column : survey.settled());
            if (survey != null && !survey.misfit().isEmpty()) {
                reporter.warn(
                        place,
                        "column " + column.name() + " is read as text, to keep its value " + survey.misfit(),
                        "to have another type, declare it with --types, and name what stands for no value with --nulls");
            }
        }
        file.seek(0);
        writeHeader(settled);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void survey(byte[] bytes, int row) {
        int at = row + Short.BYTES;
        for (int column = 0; column < surveyed; column++) {
            int length = BigEndian.int32(bytes, at);
            at += Integer.BYTES;
            ColumnTypeFinder survey = surveys[column];
            if (survey != null && length >= 0) {
                survey.add(bytes, at, length);
            }
            at += Math.max(0, length);
        }
    }

    private void writeHeader(List<ExtractColumn> described) throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(header);
        out.write(SIGNATURE.getBytes(US_ASCII));
        out.writeShort(described.size());
        for (ExtractColumn column : described) {
            column.write(out);
        }
        file.write(header.toByteArray());
    }
}
