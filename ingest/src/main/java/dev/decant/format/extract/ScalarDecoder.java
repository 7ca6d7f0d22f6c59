package dev.decant.format.extract;

import static dev.decant.source.extract.BigEndian.int16;
import static dev.decant.source.extract.BigEndian.int32;
import static dev.decant.source.extract.BigEndian.int64;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.parquet.Floats;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import dev.decant.json.Words;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnVector;
import dev.decant.source.extract.BigEndian;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.IsoTime;
import dev.decant.source.extract.Numeric;
import dev.decant.source.extract.ValueEncoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;

/** Fills a vector from values in a {@link ValueEncoding} form, all of which fit its type. */
final class ScalarDecoder {

    /** PostgreSQL counts from the year 2000. */
    private static final int EPOCH_DAYS = 10_957;

    private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;
    private static final int SHORT_DIGITS = 15;

    private final IsoTime time = new IsoTime();
    private final byte[] wide = new byte[2 * Long.BYTES];

    /** Takes the position of each row's value, and moves it past that. The commonest encodings have loops of their own. */
    void decode(ExtractColumn column, byte[] bytes, int[] positions, ColumnVector target) {
        ValueEncoding encoding = column.wire();
        Kind kind = target.type().kind();
        switch (encoding) {
            case INTEGER -> integers(bytes, positions, target);
            case TIMESTAMP -> timestamps(column.name(), bytes, positions, target);
            case NUMERIC -> numerics(bytes, positions, target);
            case UUID, BYTES, TEXT, JSON -> strings(bytes, positions, 0, target);
            // Its first byte is a version.
            case JSONB -> strings(bytes, positions, 1, target);
            default -> {
                if (kind == Kind.TEXT || kind == Kind.BLOB) {
                    strings(bytes, positions, encoding.isTagged() ? 1 : 0, target);
                } else {
                    others(encoding, bytes, positions, target);
                }
            }
        }
    }

    /** Moves a row's position past a value, and gives its length. If that is negative, it has made the row null. */
    static int advance(byte[] bytes, int[] positions, int row, ColumnVector target) {
        int length = int32(bytes, positions[row]);
        positions[row] += Integer.BYTES + Math.max(0, length);
        if (length < 0) {
            target.setNull(row);
        }
        return length;
    }

    private static void integers(byte[] bytes, int[] positions, ColumnVector target) {
        long[] values = target.values();
        for (int row = 0, rows = target.rows(); row < rows; row++) {
            int length = advance(bytes, positions, row, target);
            if (length >= 0) {
                int at = positions[row] - length;
                values[row] = length == Long.BYTES
                        ? int64(bytes, at)
                        : length == Integer.BYTES ? int32(bytes, at) : int16(bytes, at);
            }
        }
    }

    private static void timestamps(String column, byte[] bytes, int[] positions, ColumnVector target) {
        long[] values = target.values();
        for (int row = 0, rows = target.rows(); row < rows; row++) {
            if (advance(bytes, positions, row, target) >= 0) {
                values[row] = timestamp(column, int64(bytes, positions[row] - Long.BYTES));
            }
        }
    }

    private void numerics(byte[] bytes, int[] positions, ColumnVector target) {
        long[] values = target.values();
        boolean isShort = target.type().kind() == Kind.DECIMAL && target.type().precision() <= SHORT_DIGITS;
        int scale = target.type().scale();
        for (int row = 0, rows = target.rows(); row < rows; row++) {
            int length = advance(bytes, positions, row, target);
            if (length >= 0) {
                int at = positions[row] - length;
                values[row] = isShort ? Numeric.unscaled(bytes, at, scale) : numeric(bytes, at, target);
            }
        }
    }

    /** Each is stored after its length, as a Parquet page has it. */
    private static void strings(byte[] bytes, int[] positions, int skipped, ColumnVector target) {
        long[] values = target.values();
        for (int row = 0, rows = target.rows(); row < rows; row++) {
            int length = advance(bytes, positions, row, target) - skipped;
            if (length >= 0) {
                byte[] data = target.reserve(Integer.BYTES + length);
                int start = target.dataSize() + Integer.BYTES;
                Words.write(data, start - Integer.BYTES, length);
                ByteSink.copy(bytes, positions[row] - length, data, start, length);
                target.setDataSize(start + length);
                values[row] = ColumnVector.span(start, length);
            }
        }
    }

    private void others(ValueEncoding encoding, byte[] bytes, int[] positions, ColumnVector target) {
        long[] values = target.values();
        for (int row = 0, rows = target.rows(); row < rows; row++) {
            int length = advance(bytes, positions, row, target);
            if (length >= 0) {
                values[row] = value(encoding, bytes, positions[row] - length, length, target);
            }
        }
    }

    private long value(ValueEncoding encoding, byte[] bytes, int at, int length, ColumnVector target) {
        return switch (encoding) {
            case BOOLEAN -> bytes[at];
            case FLOAT ->
                length == Double.BYTES
                        ? int64(bytes, at)
                        : Double.doubleToRawLongBits(Floats.shorten(Float.intBitsToFloat(int32(bytes, at))));
            case SINGLE ->
                Double.doubleToRawLongBits(Floats.shorten((float) Double.longBitsToDouble(int64(bytes, at))));
            case DATE -> date(int32(bytes, at));
            case TIME -> int64(bytes, at);
            case DIGITS -> digits(bytes, at, length, target);
            case ISO -> iso(bytes, at, length, target);
            default -> tagged(bytes[at], bytes, at + 1, length - 1, target);
        };
    }

    /** Both count an infinity as the largest number, but DuckDB's two have the same size. */
    private static long date(int days) {
        return days == Integer.MAX_VALUE ? days : days == Integer.MIN_VALUE ? -Integer.MAX_VALUE : days + EPOCH_DAYS;
    }

    private static long timestamp(String column, long micros) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            return Math.max(micros, -Long.MAX_VALUE);
        } else if (micros >= Long.MAX_VALUE - EPOCH_MICROS) {
            throw DecantException.badData(
                    Place.NOWHERE,
                    "column " + column + " has a timestamp past the year 294247",
                    "cast it to text, with --query");
        }
        return micros + EPOCH_MICROS;
    }

    private long numeric(byte[] bytes, int at, ColumnVector target) {
        int scale = target.type().scale();
        if (target.type().kind() == Kind.TEXT) {
            return text(Numeric.text(bytes, at), target);
        }
        return Numeric.whole(bytes, at) + scale <= SHORT_DIGITS
                ? decimal(Numeric.unscaled(bytes, at, scale), target)
                : decimal(Numeric.decimal(bytes, at), target);
    }

    private long digits(byte[] bytes, int at, int length, ColumnVector target) {
        int scale = target.type().scale();
        int point = scale == 0 ? -1 : at + length - scale - 1;
        boolean isPlain = length <= SHORT_DIGITS && (scale == 0 || (point >= at && bytes[point] == '.'));
        long number = 0;
        for (int index = bytes[at] == '-' ? at + 1 : at; isPlain && index < at + length; index++) {
            number = index == point ? number : number * 10 + bytes[index] - '0';
            isPlain = index == point || bytes[index] != '.';
        }
        return isPlain
                ? decimal(bytes[at] == '-' ? -number : number, target)
                : decimal(new BigDecimal(new String(bytes, at, length, UTF_8)), target);
    }

    private long decimal(BigDecimal number, ColumnVector target) {
        BigInteger unscaled = number.setScale(target.type().scale()).unscaledValue();
        return decimal(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), target);
    }

    private long decimal(long unscaled, ColumnVector target) {
        return decimal(unscaled < 0 ? -1 : 0, unscaled, target);
    }

    private long decimal(long high, long low, ColumnVector target) {
        if (!target.type().isBytes()) {
            return low;
        }
        BigEndian.putInt64(wide, 0, high);
        BigEndian.putInt64(wide, Long.BYTES, low);
        return target.store(wide, 0, wide.length);
    }

    private long iso(byte[] bytes, int at, int length, ColumnVector target) {
        time.read(bytes, at, length);
        return target.type().kind() == Kind.DATE ? time.days() : time.micros;
    }

    private long tagged(byte tag, byte[] bytes, int at, int length, ColumnVector target) {
        return switch (target.type().kind()) {
            case BIGINT -> int64(bytes, at);
            case DOUBLE ->
                tag == ValueEncoding.FLOAT_TAG
                        ? int64(bytes, at)
                        : Double.doubleToRawLongBits((double) int64(bytes, at));

            case JSON -> text(json(tag, bytes, at, length), target);
            default -> iso(bytes, at, length, target);
        };
    }

    private static String json(byte tag, byte[] bytes, int at, int length) {
        return switch (tag) {
            case ValueEncoding.INTEGER_TAG -> Long.toString(int64(bytes, at));
            // SQLite has no NaN, and spells its infinities so itself.
            case ValueEncoding.FLOAT_TAG ->
                Double.toString(Double.longBitsToDouble(int64(bytes, at))).replace("Infinity", "9e999");
            case ValueEncoding.TEXT_TAG ->
                JsonString.view(bytes, at, at + length).toJson();
            default -> "{\"hex\":\"" + HexFormat.of().formatHex(bytes, at, at + length) + "\"}";
        };
    }

    private static long text(String text, ColumnVector target) {
        byte[] bytes = text.getBytes(UTF_8);
        return target.store(bytes, 0, bytes.length);
    }
}
