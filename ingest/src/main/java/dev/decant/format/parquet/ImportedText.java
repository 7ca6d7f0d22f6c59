package dev.decant.format.parquet;

import dev.decant.duckdb.SqlText;
import dev.decant.json.ByteSink;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/** Spells bytes, UUIDs, intervals, geometries and the rarer times as DuckDB's cast to text does. */
final class ImportedText {
    private static final long MILLIS = 1000;
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;
    private static final long HOUR_MILLIS = 3_600_000;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /** By their numbers in well-known binary, from 1. */
    private static final List<String> SHAPES = List.of(
            "POINT", "LINESTRING", "POLYGON", "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION");

    private static final List<String> DIMENSIONS = List.of("", " Z", " M", " ZM");

    private ImportedText() {}

    static void write(ColumnVector vector, long value, ByteSink out) {
        ByteBuffer bytes = vector.type().isBytes()
                ? ByteBuffer.wrap(vector.data(), ColumnVector.start(value), ColumnVector.length(value))
                : ByteBuffer.allocate(0);
        switch (vector.type().kind()) {
            case TIME_NS -> SqlText.writeTimeOfDay(value, NANOS, out);
            case TIMESTAMP_NS -> SqlText.writeTime(value, NANOS, ColumnType.TIMESTAMP, out);
            case TIMETZ -> {
                SqlText.writeTimeOfDay(value, MICROS, out);
                out.append("+00");
            }
            case UUID -> out.append(new UUID(bytes.getLong(), bytes.getLong()).toString());
            case INTERVAL -> writeInterval(bytes.order(ByteOrder.LITTLE_ENDIAN), out);
            case GEOMETRY -> writeGeometry(bytes, true, out);
            default -> writeBytes(bytes, out);
        }
    }

    private static void writeBytes(ByteBuffer bytes, ByteSink out) {
        while (bytes.hasRemaining()) {
            byte unit = bytes.get();
            if (unit >= ' ' && unit <= '~' && unit != '\\' && unit != '\'' && unit != '"') {
                out.append(unit);
            } else {
                out.append("\\x" + HEX.toHexDigits(unit));
            }
        }
    }

    private static void writeInterval(ByteBuffer interval, ByteSink out) {
        int start = out.size();
        int months = interval.getInt();
        writeAmount(months / 12, " year", out);
        writeAmount(months % 12, " month", out);
        writeAmount(interval.getInt(), " day", out);
        long millis = Integer.toUnsignedLong(interval.getInt());
        if (millis == 0 && out.size() > start) {
            out.setSize(out.size() - 1);
            return;
        }
        long hundreds = millis / HOUR_MILLIS / 100;
        out.append(hundreds == 0 ? "" : Long.toString(hundreds));
        SqlText.writeTimeOfDay(millis % (100 * HOUR_MILLIS), MILLIS, out);
    }

    private static void writeAmount(int amount, String unit, ByteSink out) {
        if (amount != 0) {
            out.appendLong(amount).append(unit).append(Math.abs(amount) == 1 ? " " : "s ");
        }
    }

    /** Turns well-known binary, which DuckDB has checked, into well-known text. */
    private static void writeGeometry(ByteBuffer in, boolean named, ByteSink out) {
        int code = in.order(in.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .getInt();
        String shape = SHAPES.get(code % 1000 - 1);
        String dimensions = DIMENSIONS.get(code / 1000);
        int coordinates = 2 + dimensions.strip().length();
        out.append(named ? shape + dimensions + " " : "");
        Runnable point = () -> {
            for (int index = 0; index < coordinates; index++) {
                out.append(index == 0 ? "" : " ").appendDouble(in.getDouble());
            }
        };
        switch (shape) {
            case "POINT" -> {
                if (Double.isNaN(in.getDouble(in.position()))) {
                    in.position(in.position() + coordinates * Double.BYTES);
                    out.append("EMPTY");
                } else if (named) {
                    writeAll(1, point, out);
                } else {
                    point.run();
                }
            }
            case "LINESTRING" -> writeAll(in.getInt(), point, out);
            case "POLYGON" -> writeAll(in.getInt(), () -> writeAll(in.getInt(), point, out), out);
            default -> writeAll(in.getInt(), () -> writeGeometry(in, !shape.startsWith("MULTI"), out), out);
        }
    }

    private static void writeAll(int count, Runnable item, ByteSink out) {
        for (int index = 0; index < count; index++) {
            out.append(index == 0 ? "(" : ", ");
            item.run();
        }
        out.append(count == 0 ? "EMPTY" : ")");
    }
}
