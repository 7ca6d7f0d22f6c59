package dev.decant.source.extract;

import static dev.decant.source.extract.BigEndian.int32;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.Json;
import dev.decant.json.JsonSyntaxException;
import dev.decant.schema.ColumnType;
import dev.decant.schema.CommonType;
import dev.decant.schema.Precision;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds all the values of a column, where the database's own type does not settle that. */
final class ColumnTypeFinder {
    private static final int LONGEST_EXAMPLE = 60;

    private final ExtractColumn column;
    private final IsoTime time = new IsoTime();
    private int whole;
    private int scale;
    private int tags;
    private boolean pastDouble;
    private boolean isRagged;
    private @Nullable ColumnType times;
    private @Nullable String misfit;

    private ColumnTypeFinder(ExtractColumn column) {
        this.column = column;
    }

    /** Null if no value can change the column's type. */
    static @Nullable ColumnTypeFinder of(ExtractColumn column) {
        boolean isOpen = switch (column.wire()) {
            case NUMERIC, JSON, ISO, TAGGED, TAGGED_TIME -> true;
            default -> column.isArray() || column.type().equals(ColumnType.UNKNOWN);
        };
        return isOpen ? new ColumnTypeFinder(column) : null;
    }

    void add(byte[] bytes, int start, int length) {
        if (!column.isArray()) {
            addScalar(bytes, start, length);
            return;
        }
        int dimensions = int32(bytes, start);
        isRagged |= dimensions > 1;
        for (int at = ExtractWriter.firstElement(bytes, start); at < start + length; ) {
            int size = int32(bytes, at);
            at += Integer.BYTES;
            if (size >= 0) {
                addScalar(bytes, at, size);
                at += size;
            }
        }
    }

    /** The first value that has kept the column from its own type; empty if there is none. */
    String misfit() {
        boolean matters =
                misfit != null && (column.wire() != ValueEncoding.TAGGED_TIME || tags == 1 << ValueEncoding.TEXT_TAG);
        return misfit == null || !matters ? "" : misfit.substring(0, Math.min(misfit.length(), LONGEST_EXAMPLE));
    }

    ExtractColumn settled() {
        ColumnType type = switch (column.wire()) {
            case NUMERIC, DIGITS -> misfit != null ? ColumnType.TEXT : decimal();
            case TAGGED, TAGGED_TIME -> tagged();
            default -> misfit != null ? ColumnType.TEXT : column.type();
        };
        return new ExtractColumn(column.name(), column.wire(), column.isArray(), type, isRagged);
    }

    private void addScalar(byte[] bytes, int start, int length) {
        switch (column.wire()) {
            case NUMERIC -> {
                boolean fits = Numeric.isFinite(bytes, start)
                        && (column.type().isNumber()
                                || addDigits(Numeric.whole(bytes, start), Numeric.scale(bytes, start)));
                if (!fits && misfit == null) {
                    misfit = Numeric.text(bytes, start);
                }
            }
            case DIGITS -> addSpelledNumber(bytes, start, length);
            case JSON -> addJson(bytes, start, length);
            case ISO -> require(time.read(bytes, start, length) != null, bytes, start, length);
            case TAGGED, TAGGED_TIME -> addTagged(bytes, start, length);
            default -> {
                // Only the shape of its arrays is open.
            }
        }
    }

    private void addSpelledNumber(byte[] bytes, int start, int length) {
        int first = start;
        int end = start + length;
        while (first < end && (bytes[first] == '-' || bytes[first] == '0')) {
            first++;
        }
        int point = first;
        while (point < end && bytes[point] != '.') {
            point++;
        }
        while (end > point + 1 && bytes[end - 1] == '0') {
            end--;
        }
        require(addDigits(point - first, Math.max(0, end - point - 1)), bytes, start, length);
    }

    private boolean addDigits(int before, int after) {
        whole = Math.max(whole, before);
        scale = Math.max(scale, after);
        return whole + scale <= ColumnType.MAX_PRECISION;
    }

    private void addJson(byte[] bytes, int start, int length) {
        try {
            Json.parse(bytes, start, start + length);
        } catch (JsonSyntaxException malformed) {
            require(false, bytes, start, length);
        }
    }

    private void addTagged(byte[] bytes, int start, int length) {
        byte tag = bytes[start];
        tags |= 1 << tag;
        if (tag == ValueEncoding.INTEGER_TAG) {
            pastDouble |= !Precision.fitsDouble(Math.abs(Math.max(BigEndian.int64(bytes, start + 1), -Long.MAX_VALUE)));
        } else if (tag == ValueEncoding.TEXT_TAG && column.wire() == ValueEncoding.TAGGED_TIME && misfit == null) {
            ColumnType found = time.read(bytes, start + 1, length - 1);
            times = found == null || times == null ? found : CommonType.of(times, found);
            require(times != null, bytes, start + 1, length - 1);
        }
    }

    private void require(boolean fits, byte[] bytes, int start, int length) {
        if (!fits && misfit == null) {
            misfit = new String(bytes, start, length, UTF_8);
        }
    }

    private ColumnType decimal() {
        return column.type().isNumber() ? column.type() : ColumnType.decimal(ColumnType.MAX_PRECISION, scale);
    }

    /** SQLite stores a whole number as an integer even among reals. Any other mixture stays apart, as JSON. */
    private ColumnType tagged() {
        return switch (tags) {
            case 0 -> column.type();
            case 1 << ValueEncoding.INTEGER_TAG -> ColumnType.BIGINT;
            case 1 << ValueEncoding.FLOAT_TAG -> ColumnType.DOUBLE;
            case 1 << ValueEncoding.INTEGER_TAG | 1 << ValueEncoding.FLOAT_TAG ->
                pastDouble ? ColumnType.JSON : ColumnType.DOUBLE;
            case 1 << ValueEncoding.TEXT_TAG -> times != null ? times : ColumnType.TEXT;
            case 1 << ValueEncoding.BYTES_TAG -> ExtractWriter.BLOB;
            default -> ColumnType.JSON;
        };
    }
}
