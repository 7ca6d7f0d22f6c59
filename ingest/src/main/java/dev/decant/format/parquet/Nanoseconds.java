package dev.decant.format.parquet;

import dev.decant.duckdb.SqlText;
import dev.decant.json.ByteSink;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;

/** Timestamps in nanoseconds, for which a table has no type. */
final class Nanoseconds {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private Nanoseconds() {}

    /** Turns nanoseconds into microseconds in place or, if that would cut one of them, gives them all as text. */
    static ColumnVector carry(ColumnVector nanos) {
        long[] values = nanos.values();
        long remainders = 0;
        for (int row = 0; row < nanos.rows(); row++) {
            remainders |= values[row] % NANOS_PER_MICRO;
        }
        if (remainders == 0) {
            for (int row = 0; row < nanos.rows(); row++) {
                values[row] /= NANOS_PER_MICRO;
            }
            return nanos;
        }
        ColumnVector texts = new ColumnVector();
        texts.reset(ColumnType.TEXT, nanos.rows());
        ByteSink text = new ByteSink();
        for (int row = 0; row < nanos.rows(); row++) {
            if (nanos.nulls()[row]) {
                texts.setNull(row);
            } else {
                text.clear();
                SqlText.writeTime(values[row], NANOS_PER_SECOND, nanos.type(), text);
                texts.values()[row] = texts.store(text.bytes(), 0, text.size());
            }
        }
        return texts;
    }
}
