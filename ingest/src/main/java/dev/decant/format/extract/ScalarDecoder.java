package dev.decant.format.extract;

import static dev.decant.schema.ColumnVector.length;
import static dev.decant.schema.ColumnVector.start;
import static dev.decant.source.extract.BigEndian.int16;
import static dev.decant.source.extract.BigEndian.int32;
import static dev.decant.source.extract.BigEndian.int64;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.parquet.Floats;
import dev.decant.json.JsonString;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnVector;
import dev.decant.source.extract.BigEndian;
import dev.decant.source.extract.IsoTime;
import dev.decant.source.extract.Numeric;
import dev.decant.source.extract.ValueEncoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;

/** Fills a vector from values in a {@link ValueEncoding} form, all of which fit its type. */
final class ScalarDecoder {
    static final long NULL = -1;

    /** PostgreSQL counts from the year 2000. */
    private static final int EPOCH_DAYS = 10_957;

    private static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;
    private static final int SHORT_DIGITS = 15;

    private final IsoTime time = new IsoTime();
    private final byte[] wide = new byte[2 * Long.BYTES];

    void decode(ValueEncoding wire, byte[] bytes, long[] spans, ColumnVector target) {
        long[] values = target.values();
        boolean isText = target.type().kind() == Kind.TEXT;
        ValueEncoding form =
                isText && (wire == ValueEncoding.ISO || wire == ValueEncoding.DIGITS) ? ValueEncoding.TEXT : wire;
        for (int row = 0; row < target.rows(); row++) {
            if (spans[row] == NULL) {
                target.setNull(row);
            } else {
                values[row] = value(form, bytes, start(spans[row]), length(spans[row]), target);
            }
        }
    }

    private long value(ValueEncoding wire, byte[] bytes, int at, int length, ColumnVector target) {
        return switch (wire) {
            case BOOLEAN -> bytes[at];
            case INTEGER ->
                length == Long.BYTES ? int64(bytes, at) : length == Integer.BYTES ? int32(bytes, at) : int16(bytes, at);
            case FLOAT ->
                length == Double.BYTES
                        ? int64(bytes, at)
                        : Double.doubleToRawLongBits(Floats.shorten(Float.intBitsToFloat(int32(bytes, at))));
            case SINGLE ->
                Double.doubleToRawLongBits(Floats.shorten((float) Double.longBitsToDouble(int64(bytes, at))));
            case NUMERIC -> numeric(bytes, at, target);
            case DATE -> date(int32(bytes, at));
            case TIME -> int64(bytes, at);
            case TIMESTAMP -> timestamp(int64(bytes, at));
            case UUID, BYTES, TEXT, JSON -> target.store(bytes, at, length);
            // Its first byte is a version.
            case JSONB -> target.store(bytes, at + 1, length - 1);
            case DIGITS -> digits(bytes, at, length, target);
            case ISO -> iso(bytes, at, length, target);
            case TAGGED, TAGGED_TIME -> tagged(bytes[at], bytes, at + 1, length - 1, target);
        };
    }

    /** Both count an infinity as the largest number, but DuckDB's two have the same size. */
    private static long date(int days) {
        return days == Integer.MAX_VALUE ? days : days == Integer.MIN_VALUE ? -Integer.MAX_VALUE : days + EPOCH_DAYS;
    }

    private static long timestamp(long micros) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            return Math.max(micros, -Long.MAX_VALUE);
        } else if (micros >= Long.MAX_VALUE - EPOCH_MICROS) {
            throw DecantException.badData(
                    Place.NOWHERE, "a timestamp lies past the year 294247", "cast its column to text, with --query");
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
            case TEXT, BLOB -> target.store(bytes, at, length);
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
