package dev.decant.parquet;

import dev.decant.schema.ColumnType;

/** Parquet's physical types, chosen as DuckDB chooses them, so that files of both writers have one schema. */
enum Storage {
    BOOLEAN(0),
    INT32(1),
    INT64(2),
    DOUBLE(5),
    BYTES(6),
    SIXTEEN_BYTES(7);

    private static final int INT_PRECISION = 9;

    /** Its number in {@code parquet.thrift}. */
    final int code;

    Storage(int code) {
        this.code = code;
    }

    static Storage of(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case DATE -> INT32;
            case BIGINT, TIMESTAMP, TIMESTAMPTZ -> INT64;
            case DOUBLE -> DOUBLE;
            case TEXT, JSON -> BYTES;
            case DECIMAL -> type.isBytes() ? SIXTEEN_BYTES : type.precision() > INT_PRECISION ? INT64 : INT32;
            case OTHER -> throw new IllegalArgumentException("only DuckDB writes columns of " + type);
        };
    }
}
