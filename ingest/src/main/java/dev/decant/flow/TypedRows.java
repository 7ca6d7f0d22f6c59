package dev.decant.flow;

import dev.decant.json.JsonObject;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records that arrive column by column, with types of their own. There are few enough to be typed in one go. */
public interface TypedRows extends Records {
    /** In the order of {@link #names()}. */
    List<? extends TypedColumn> columns();

    /** The names, as the keys that all records share. */
    Keys keys();

    @Override
    default Value value(int record) {
        List<? extends TypedColumn> columns = columns();
        Value[] values = new Value[columns.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = columns.get(column).value(record);
        }
        return JsonObject.of(keys(), values);
    }

    @Override
    default String raw(int record) {
        return value(record).toJson();
    }

    @Override
    default long linesBefore(int record) {
        return record;
    }

    @Override
    default long lineCount() {
        return size();
    }

    /** One column, or one member of a struct. */
    interface TypedColumn {
        String name();

        /** Null for a struct, and where only the values can tell. */
        @Nullable
        ColumnType type();

        /** Whether the type is a database's own, and so holds even for text that looks like something else. */
        default boolean isExact() {
            return false;
        }

        /**
         * Where its values have settled its type, reads them again as the source spells them, for a column of text or JSON.
         *
         * @param isStored whether that is a table's column, which no option has declared so
         */
        default void respell(ColumnType wanted, boolean isStored) {}

        /** Values of the type, if it has one. Nulls always hold. */
        ColumnVector vector();

        /** Whether its values are arrays or objects. */
        boolean isNested();

        /** As in the record. */
        Value value(int row);

        /** Those of a struct. */
        List<? extends TypedColumn> members();
    }
}
