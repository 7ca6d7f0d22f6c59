package dev.decant.source.extract;

import dev.decant.schema.ColumnType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A column of an extract.
 *
 * @param isArray whether each value is a PostgreSQL array of such values
 * @param type of a value or an element; {@code UNKNOWN} if only values can tell
 * @param isRagged whether some array has several dimensions, which makes the column one of JSON
 */
public record ExtractColumn(String name, ValueEncoding wire, boolean isArray, ColumnType type, boolean isRagged) {
    /** Every type takes this much room, so that the header can be written again once the values have been seen. */
    private static final int TYPE_WIDTH = 16;

    public ExtractColumn(String name, ValueEncoding wire, ColumnType type) {
        this(name, wire, false, type, false);
    }

    /** One of decimals. Digits that no decimal has, such as none, leave its type to the values. */
    public static ExtractColumn ofDecimals(String name, ValueEncoding wire, int precision, int scale) {
        boolean fits = precision > 0 && precision <= ColumnType.MAX_PRECISION && scale >= 0 && scale <= precision;
        return new ExtractColumn(name, wire, fits ? ColumnType.decimal(precision, scale) : ColumnType.UNKNOWN);
    }

    /** A column whose arrays hold this one's values. */
    public ExtractColumn inArrays() {
        return new ExtractColumn(name, wire, true, type, false);
    }

    /** Whether other rows of the same source could have made it a column of text or JSON. */
    public boolean maySpellOtherwise() {
        return !isArray
                && switch (wire) {
                    case NUMERIC, DIGITS, ISO, TAGGED, TAGGED_TIME -> true;
                    default -> false;
                };
    }

    /** The type of the whole column. */
    public ColumnType columnType() {
        return isRagged ? ColumnType.JSON : isArray ? ColumnType.list(type) : type;
    }

    public static ExtractColumn read(DataInput in) throws IOException {
        String name = in.readUTF();
        ValueEncoding wire = ValueEncoding.valueOf(in.readUTF());
        boolean isArray = in.readBoolean();
        String type = in.readUTF().strip();
        return new ExtractColumn(
                name, wire, isArray, type.isEmpty() ? ColumnType.UNKNOWN : ColumnType.of(type), in.readBoolean());
    }

    void write(DataOutput out) throws IOException {
        String spelled = type.equals(ColumnType.UNKNOWN) ? "" : type.name();
        out.writeUTF(name);
        out.writeUTF(wire.name());
        out.writeBoolean(isArray);
        out.writeUTF(spelled + " ".repeat(TYPE_WIDTH - spelled.length()));
        out.writeBoolean(isRagged);
    }
}
