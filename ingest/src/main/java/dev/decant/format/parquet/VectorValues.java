package dev.decant.format.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.decant.duckdb.SqlText;
import dev.decant.json.ByteSink;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.Keys;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.json.Words;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;

/** Makes values of the cells of vectors. What must be spelled is written to blocks that the values are views of. */
public final class VectorValues {
    private static final int BLOCK_BYTES = 16_384;
    private static final int LONGEST_SPELLING = 64;

    /** Whole doubles below this are written without an exponent. */
    private static final double LARGEST_PLAIN = 1e15;

    private final Map<ColumnType, Keys> structKeys = new HashMap<>();
    private ByteSink block = new ByteSink(0);

    /** The value of a cell that is carried as JSON. */
    static Value parse(ColumnVector vector, int row, ParquetColumn column) {
        if (vector.nulls()[row]) {
            return Value.NULL;
        }
        int start = ColumnVector.start(vector.values()[row]);
        int length = ColumnVector.length(vector.values()[row]);
        if (column.wideScale() >= 0) {
            byte[] digits = HexFormat.of().parseHex(new String(vector.data(), start, length, US_ASCII));
            BigDecimal number = new BigDecimal(new BigInteger(digits), column.wideScale());
            return JsonNumber.literal(number.stripTrailingZeros().toPlainString());
        }
        return Json.parse(vector.data(), start, start + length);
    }

    /** The same numbers in their {@linkplain ColumnType#promoted() promoted} type; any other vector itself. */
    public static ColumnVector promoted(ColumnVector narrow) {
        ColumnType type = narrow.type().promoted();
        if (type.equals(narrow.type())) {
            return narrow;
        }
        ColumnVector wide = new ColumnVector();
        wide.reset(type, narrow.rows());
        wide.copy(narrow);
        if (type.kind() == ColumnType.Kind.DOUBLE) {
            Floats.shorten(wide);
        }
        byte[] digits = new byte[2 * Long.BYTES];
        for (int row = 0; type.isBytes() && row < wide.rows(); row++) {
            Words.write(digits, Long.BYTES, Long.reverseBytes(wide.values()[row]));
            wide.values()[row] = wide.store(digits, 0, digits.length);
        }
        return wide;
    }

    public Value of(ColumnVector vector, int row) {
        if (vector.nulls()[row]) {
            return Value.NULL;
        }
        long value = vector.values()[row];
        ColumnType type = vector.type();
        return switch (type.kind()) {
            case BOOLEAN -> Value.of(value != 0);
            case UBIGINT -> JsonNumber.literal(Long.toUnsignedString(value));
            case BIGINT, TINYINT, SMALLINT, INTEGER, UTINYINT, USMALLINT, UINTEGER -> {
                int start = begin();
                block.appendLong(value);
                yield numberFrom(start);
            }
            case DOUBLE -> ofDouble(Double.longBitsToDouble(value));
            case FLOAT -> ofDouble(Floats.shorten((float) Double.longBitsToDouble(value)));
            case DECIMAL -> {
                BigDecimal number = type.isBytes()
                        ? new BigDecimal(
                                new BigInteger(vector.data(), ColumnVector.start(value), ColumnVector.length(value)),
                                type.scale())
                        : BigDecimal.valueOf(value, type.scale());
                yield JsonNumber.literal(number.toPlainString());
            }
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> {
                int start = begin();
                SqlText.write(value, type, block);
                yield JsonString.view(block.bytes(), start, block.size());
            }
            case TEXT, JSON, UNKNOWN -> {
                int start = ColumnVector.start(value);
                yield JsonString.view(vector.data(), start, start + ColumnVector.length(value));
            }
            case LIST -> {
                Value[] elements = new Value[ColumnVector.length(value)];
                Arrays.setAll(elements, index -> inner(vector.child(0), ColumnVector.start(value) + index));
                yield JsonArray.of(elements);
            }
            case STRUCT -> ofStruct(vector, row);
            case MAP -> ofMap(vector, ColumnVector.start(value), ColumnVector.length(value));
            default -> {
                ByteSink text = new ByteSink(LONGEST_SPELLING);
                ImportedText.write(vector, value, text);
                yield JsonString.view(text.bytes(), 0, text.size());
            }
        };
    }

    /** The value of an element or a member, where JSON is parsed unless it is malformed. */
    public Value inner(ColumnVector vector, int row) {
        Value value = of(vector, row);
        try {
            return vector.type().kind() == ColumnType.Kind.JSON && value instanceof JsonString text
                    ? Json.parse(text.bytes(), text.start(), text.end())
                    : value;
        } catch (JsonSyntaxException malformed) {
            return value;
        }
    }

    private Value ofStruct(ColumnVector vector, int row) {
        Keys keys = structKeys.computeIfAbsent(
                vector.type(),
                type -> Keys.of(
                        type.members().stream().map(ColumnType.Member::name).toList()));
        Value[] values = new Value[keys.size()];
        Arrays.setAll(values, member -> inner(vector.child(member), row));
        return JsonObject.of(keys, values);
    }

    private Value ofMap(ColumnVector vector, int start, int length) {
        ObjectBuilder object = new ObjectBuilder();
        for (int row = start; row < start + length; row++) {
            Value key = of(vector.child(0), row);
            object.put(
                    key instanceof JsonString text ? text : JsonString.of(key.toJson()), inner(vector.child(1), row));
        }
        return object.build();
    }

    private Value ofDouble(double number) {
        if (!Double.isFinite(number)) {
            // As numbers, JSON would print them as null and as the largest double.
            return JsonString.of(Double.toString(number));
        }
        if (number != Math.rint(number) || Math.abs(number) >= LARGEST_PLAIN) {
            return JsonNumber.of(number);
        }
        // The point keeps a column of whole doubles from being taken for integers.
        int start = begin();
        block.appendDouble(number).append('.').append('0');
        return numberFrom(start);
    }

    private int begin() {
        if (block.bytes().length - block.size() < LONGEST_SPELLING) {
            block = new ByteSink(BLOCK_BYTES);
        }
        return block.size();
    }

    private Value numberFrom(int start) {
        return Objects.requireNonNull(JsonNumber.parse(block.bytes(), start, block.size()));
    }
}
