package dev.decant.format.extract;

import dev.decant.schema.ColumnVector;
import java.util.BitSet;
import java.util.zip.CRC32C;

/** Tells the columns that a dictionary would not shrink, whose pages can be written while they are in the cache. */
final class Repetition {
    /** A row group's dictionary pays for up to about so many values. */
    private static final long MOST_ENTRIES = 65_536;

    private static final int FEWEST_VALUES = 1024;
    private static final int HASH_BITS = 21;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private Repetition() {}

    static boolean isRare(ColumnVector vector) {
        int count = vector.rows() - vector.nullCount();
        if (count < FEWEST_VALUES || vector.type().isNested()) {
            return false;
        }
        BitSet seen = new BitSet(1 << HASH_BITS);
        long repeats = 0;
        // Among n values that are drawn from d, about n * n / 2d repeat an earlier one.
        long most = (long) count * count / (2 * MOST_ENTRIES);
        for (int row = 0; row < vector.rows() && repeats <= most; row++) {
            if (!vector.nulls()[row]) {
                int hash = hash(vector, vector.values()[row]);
                repeats += seen.get(hash) ? 1 : 0;
                seen.set(hash);
            }
        }
        return repeats <= most;
    }

    private static int hash(ColumnVector vector, long value) {
        long key = value;
        if (vector.type().isBytes()) {
            CRC32C checksum = new CRC32C();
            checksum.update(vector.data(), ColumnVector.start(value), ColumnVector.length(value));
            key = checksum.getValue();
        }
        return (int) (((key ^ (key >>> Integer.SIZE)) * MIXER) >>> (Long.SIZE - HASH_BITS));
    }
}
