package dev.decant.destination;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;

/** The one schema that holds both a table's rows and those that join it. */
public final class SchemaUnion {
    private static final int BIGINT_DIGITS = 19;

    private SchemaUnion() {}

    /** The stored columns in their order, widened where need be, and then the new ones. */
    public static Schema of(TableName table, Schema stored, Schema added) {
        Map<String, Column> columns = new LinkedHashMap<>();
        stored.columns().forEach(column -> columns.put(column.name(), column));
        added.columns().forEach(column -> columns.merge(column.name(), column, (old, next) -> join(table, old, next)));
        return new Schema(new ArrayList<>(columns.values()));
    }

    private static Column join(TableName table, Column stored, Column added) {
        if (!stored.filled()) {
            return added;
        }
        if (!added.filled()) {
            return stored;
        }
        ColumnType old = stored.type();
        ColumnType next = added.type();
        if (old.equals(next)) {
            return added;
        }
        if (old.isNumber() && next.isNumber()) {
            return added.withType(widerNumber(old, next));
        }
        if (old.isTemporal() && next.isTemporal() && (old.kind() == Kind.DATE || next.kind() == Kind.DATE)) {
            return added.withType(old.kind() == Kind.DATE ? next : old);
        }
        throw DecantException.badData(
                Place.of(table.toString()),
                "column " + stored.name() + " is " + old + " in the table, and " + next + " in the new rows",
                "give it one type, with --types or a cast in the SQL, and load all the inputs again with --rebuild");
    }

    private static ColumnType widerNumber(ColumnType old, ColumnType next) {
        if (next.kind() == Kind.DOUBLE || (old.kind() == Kind.DOUBLE && next.kind() == Kind.BIGINT)) {
            return ColumnType.DOUBLE;
        }
        if (old.kind() == Kind.DOUBLE) {
            // The new rows need a decimal's digits, so the stored doubles get all the room that it can spare.
            return ColumnType.decimal(ColumnType.MAX_PRECISION, next.scale());
        }
        int scale = Math.max(old.scale(), next.scale());
        int whole = Math.max(wholeDigits(old), wholeDigits(next));
        return ColumnType.decimal(Math.min(ColumnType.MAX_PRECISION, whole + scale), scale);
    }

    private static int wholeDigits(ColumnType type) {
        return type.kind() == Kind.BIGINT ? BIGINT_DIGITS : type.precision() - type.scale();
    }
}
