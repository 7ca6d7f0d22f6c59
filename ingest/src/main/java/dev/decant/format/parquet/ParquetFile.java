package dev.decant.format.parquet;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a file's footer says. DuckDB cuts nanoseconds in UTC to microseconds, and misreads decimals of more than 38
 * digits. So a file with either is read from a copy, whose footer calls the former local and the latter bytes.
 */
final class ParquetFile {
    private static final int TRAILER_BYTES = 8;

    /** A member of the union {@code LogicalType} that is reserved, and that no reader knows. */
    private static final int UNUSED_TYPE = 9;

    private record Field(String name, boolean utc, int wideScale) {}

    private final Path path;
    private final byte[] footer;
    private final ThriftStruct metadata;
    private final List<Field> fields = new ArrayList<>();
    private boolean edited;
    private @Nullable String unreadableColumn;

    /** Reads the footer of a file that DuckDB has accepted. */
    ParquetFile(Path path) throws IOException {
        this.path = path;
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(file.length() - TRAILER_BYTES);
            footer = new byte[Integer.reverseBytes(file.readInt())];
            file.seek(file.length() - TRAILER_BYTES - footer.length);
            file.readFully(footer);
        }
        metadata = new ThriftStruct(ByteBuffer.wrap(footer));
        List<ThriftStruct> elements = metadata.structs(2);
        long descendants = 0;
        for (ThriftStruct element : elements.subList(1, elements.size())) {
            Field field = new Field(element.text(4), hideUtcNanos(element), hideWideDecimal(element));
            boolean repeated = element.number(3) == 2;
            if (descendants == 0) {
                fields.add(field);
            }
            if (field.wideScale() >= 0 && (descendants > 0 || repeated)) {
                unreadableColumn = fields.get(fields.size() - 1).name();
            }
            descendants = Math.max(0, descendants - 1) + element.number(5);
        }
    }

    long rows() {
        return metadata.number(3);
    }

    /** The columns, given what DuckDB makes of them. */
    List<ParquetColumn> columns(List<Column> stored) {
        List<ParquetColumn> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            // DuckDB would rename one of two names that differ only in case.
            String name = ColumnNames.firstFree(field.name(), names::contains);
            names.add(name);
            columns.add(new ParquetColumn(name, stored.get(columns.size()).type(), field.utc(), field.wideScale()));
        }
        return columns;
    }

    /** A list, struct or map that holds decimals of more than 38 digits, if there is one. */
    @Nullable
    String unreadableColumn() {
        return unreadableColumn;
    }

    /** Says which page fails its checksum, if any does. */
    @Nullable
    String damage() throws IOException {
        return PageChecksums.firstFailure(path, metadata.structs(4));
    }

    boolean needsCopy() {
        return edited;
    }

    void copyTo(Path copy) throws IOException {
        try (OutputStream out = Files.newOutputStream(copy, WRITE);
                RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
            Files.copy(path, out);
            file.seek(file.length() - TRAILER_BYTES - footer.length);
            file.write(footer);
        }
    }

    private boolean hideUtcNanos(ThriftStruct element) {
        ThriftStruct timestamp = element.struct(10, 8);
        if (timestamp == null || !timestamp.flag(1) || timestamp.struct(2, 3) == null) {
            return false;
        }
        timestamp.retype(1, ThriftStruct.FALSE);
        edited = true;
        return true;
    }

    /** Gives its scale, or -1 if the element is something else. */
    private int hideWideDecimal(ThriftStruct element) {
        if (element.number(8) <= ColumnType.MAX_PRECISION) {
            return -1;
        }
        ThriftStruct logicalType = element.struct(10);
        if (logicalType != null) {
            logicalType.renumber(5, UNUSED_TYPE);
        }
        element.retype(6, ThriftStruct.LONG);
        edited = true;
        return (int) element.number(7);
    }
}
