package dev.decant.parquet;

import org.jspecify.annotations.Nullable;

/**
 * The rows of a batch that belong to one partition.
 *
 * @param order the batch's row numbers grouped by partition, of which the slice is a range; null if it is the whole batch
 */
record Slice(BatchPool.Held source, int @Nullable [] order, int from, int to) {
    static Slice whole(BatchPool.Held source) {
        return new Slice(source, null, 0, source.batch.rows());
    }

    int rows() {
        return to - from;
    }

    /** Its share of the batch's content. */
    long bytes() {
        return source.contentBytes * rows() / source.batch.rows();
    }
}
