package dev.decant.googlesql;

import dev.decant.duckdb.Sql;
import dev.decant.schema.ColumnType;
import java.util.StringJoiner;

/** Reads the name of a type in GoogleSQL, and gives DuckDB's. */
final class Types {
    private Types() {}

    static String take(Cursor cursor) {
        Lexeme name = cursor.take();
        return switch (name.upper()) {
            case "INT64", "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT" -> "BIGINT";
            case "FLOAT64" -> "DOUBLE";
            case "BOOL", "BOOLEAN" -> "BOOLEAN";
            case "STRING" -> "VARCHAR";
            case "BYTES" -> "BLOB";
            case "DATE", "TIME", "JSON" -> name.upper();
            case "DATETIME" -> "TIMESTAMP";
            case "TIMESTAMP" -> "TIMESTAMPTZ";
            case "NUMERIC", "DECIMAL" -> cursor.skip("(") ? decimal(cursor, name) : Type.NUMERIC.sql();
            case "ARRAY" -> {
                cursor.expect("<");
                String element = take(cursor);
                cursor.expect(">");
                yield element + "[]";
            }
            case "STRUCT" -> struct(cursor);
            default -> throw cursor.script.refusal(name.start(), "the type " + name.upper());
        };
    }

    private static String decimal(Cursor cursor, Lexeme name) {
        String type = "DECIMAL(" + cursor.take().text() + ","
                + (cursor.skip(",") ? cursor.take().text() : "0") + ")";
        cursor.expect(")");
        if (!ColumnType.of(type).isNumber()) {
            throw cursor.script.refusal(name.start(), "the type " + type);
        }
        return type;
    }

    private static String struct(Cursor cursor) {
        StringJoiner fields = new StringJoiner(", ", "STRUCT(", ")");
        cursor.expect("<");
        int count = 0;
        do {
            count++;
            String name = cursor.peek(1).isName() ? cursor.takeName() : Operand.fieldName(count - 1);
            fields.add(Sql.name(name) + " " + take(cursor));
        } while (cursor.skip(","));
        cursor.expect(">");
        return fields.toString();
    }
}
