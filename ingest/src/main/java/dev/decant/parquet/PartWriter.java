package dev.decant.parquet;

import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.Part;
import dev.decant.schema.Partitioning;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches to uniquely named Parquet files in one folder, in bounded memory and in order within each partition.
 * Columns get their names and their order only at the end. Closing it unfinished deletes its files.
 *
 * <p>Any thread may call {@link #newBatch()}, {@link #newEncoder()} and {@link #partitionBy}; the other calls come one at a time.
 */
public final class PartWriter implements Closeable {
    /**
     * When row groups and files end.
     *
     * @param groupBytes a row group's size in memory
     * @param heldBytes the memory of all the batches that wait or are being encoded
     */
    record Limits(int groupRows, long groupBytes, long heldBytes, long fileBytes) {
        /** A small heap gets smaller row groups. */
        private static final long HELD_BYTES =
                Math.min(96L << 20, Runtime.getRuntime().maxMemory() / 4);

        static final Limits PARTITIONED = new Limits(122_880, HELD_BYTES / 3, HELD_BYTES, 256L << 20);

        /** Rows that all go one way need less room, and memory that is used for the first time is slow. */
        static final Limits WHOLE = new Limits(122_880, HELD_BYTES / 6, HELD_BYTES / 2, 256L << 20);

        /** Few columns fill a row group only with long texts, which gain nothing from its size. */
        private static final long SMALLEST_GROUP = 8L << 20;

        private static final long BYTES_PER_COLUMN = 3L << 19;

        /** Thousands of columns would leave a row group too few rows for its dictionaries to pay. */
        Limits forWidth(int columns) {
            long wide = HELD_BYTES / 3 * Math.min(5, columns / 400);
            long bytes = Math.min(columns < 800 ? groupBytes : wide, SMALLEST_GROUP + columns * BYTES_PER_COLUMN);
            return new Limits(groupRows, bytes, Math.max(heldBytes, bytes * 3 / 2), fileBytes);
        }
    }

    /** When memory is short, a partition with less than this share of a row group waits on disk for more. */
    private static final int SMALLEST_SHARE = 4;

    /** Slices of fewer rows are packed at once: gathering them later would miss the processor's cache at every cell. */
    private static final int SHORTEST_SLICE = 32;

    private final Path folder;
    private final Limits narrowLimits;
    private final String namePrefix =
            "part-" + Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    private final BatchPool pool = new BatchPool();
    private final Splitter splitter;
    private final ScratchFile scratch;
    private final Spill spill;
    private final Packing packing = new Packing();
    private final GroupQueue queue = new GroupQueue(pool, packing);
    private final boolean isPartitioned;
    /** The slots that have finished pages among the rows that wait. */
    private final BitSet paged = new BitSet();

    private final List<PartFile> files = new ArrayList<>();

    /** The type of each slot up to the last that was seen; null while a slot has had no value. */
    private final List<@Nullable ColumnType> types = new ArrayList<>();

    private Limits limits;
    private volatile int partitionSlot = -1;
    private @Nullable WriteBehind writeBehind;
    private boolean finished;
    private boolean startsFile;

    public PartWriter(Path folder, @Nullable Partitioning partitioning) throws IOException {
        this(folder, partitioning, partitioning == null ? Limits.WHOLE : Limits.PARTITIONED);
    }

    PartWriter(Path folder, @Nullable Partitioning partitioning, Limits limits) throws IOException {
        this.folder = folder;
        this.isPartitioned = partitioning != null;
        this.narrowLimits = limits;
        this.limits = limits;
        this.splitter = new Splitter(partitioning, pool);
        this.scratch = new ScratchFile(folder.resolve(namePrefix + ".scratch"));
        this.spill = new Spill(scratch, types);
    }

    /** A new or recycled batch, to be {@link RowBatch#reset reset} and filled. */
    public RowBatch newBatch() {
        return pool.take();
    }

    /** Says, before the first rows, that the parts will be flushed to the disk when they are finished. */
    public void expectFlush() {
        writeBehind = new WriteBehind();
    }

    /** An encoder for the batches of one thread. */
    public EarlyEncoder newEncoder() {
        return new EarlyEncoder(pool, packing, isPartitioned);
    }

    /** Names the partition column, before any batch with a value in it is written. */
    public void partitionBy(int slot) {
        partitionSlot = slot;
    }

    /** Takes the next rows, waiting if the encoders are behind. The batch is the writer's from here on. */
    public void write(RowBatch batch) throws IOException {
        write(batch, EarlyColumns.NONE);
    }

    /** The same for a batch from which an {@link EarlyEncoder} has taken some columns. */
    public void write(RowBatch batch, EarlyColumns early) throws IOException {
        if (batch.rows() == 0) {
            return;
        }
        if (expandsAfterPages(batch, early)) {
            endGroups();
        }
        noteTypes(batch, early);
        limits = narrowLimits.forWidth(types.size());
        int slot = partitionSlot;
        int rows = batch.rows();
        List<Partition> touched = splitter.split(batch, early, slot < 0 ? null : batch.vector(slot));
        boolean isScattered = touched.size() > SHORTEST_SLICE && touched.size() > rows / SHORTEST_SLICE;
        for (Partition partition : touched) {
            if (partition.rows >= limits.groupRows() || partition.bytes >= limits.groupBytes()) {
                endGroup(partition);
            } else if (isScattered) {
                pack(partition);
            }
        }
        if (spill.packedBytes() > limits.heldBytes() / SMALLEST_SHARE) {
            for (Partition partition : splitter.partitions()) {
                spill.flush(partition);
            }
        }
        awaitMemory();
        if (pool.heldBytes() > limits.heldBytes()) {
            freeMemory();
        }
    }

    /** Takes back a batch instead of writing it. None may be written after that. */
    public void discard(RowBatch batch, EarlyColumns early) {
        pool.discards = true;
        pool.recycle(batch, early);
    }

    /** Lets the next rows start a new file. It is for rows that are not partitioned. */
    public void endFile() throws IOException {
        endGroups();
        startsFile = true;
    }

    /**
     * Completes the files, and gives them by partition and in order. There are none if there were no rows.
     *
     * @param slots the slot of each column of the schema, or -1 for one that never had a value
     */
    public List<Part> finish(Schema schema, int[] slots) throws IOException {
        checkTypes(schema.columns(), slots);
        List<Partition> partitions = new ArrayList<>(splitter.partitions());
        partitions.sort(Comparator.comparing(partition -> partition.folder));
        for (Partition partition : partitions) {
            endGroup(partition);
        }
        while (!queue.isEmpty()) {
            queue.awaitOldest();
        }
        if (writeBehind != null) {
            writeBehind.await();
        }
        ChunkEncoder encoder = new ChunkEncoder();
        List<Part> parts = new ArrayList<>();
        for (Partition partition : partitions) {
            for (PartFile file : partition.files) {
                file.finish(schema.columns(), slots, encoder);
                parts.add(new Part(file.path(), file.rows(), partition.folder));
            }
        }
        finished = true;
        return parts;
    }

    @Override
    public void close() throws IOException {
        queue.close();
        scratch.close();
        if (!finished) {
            for (PartFile file : files) {
                file.delete();
            }
        }
    }

    private void noteTypes(RowBatch batch, EarlyColumns early) {
        for (int slot = 0; slot < batch.slots(); slot++) {
            ColumnVector vector = batch.vector(slot);
            EarlyColumns.Column taken = early.get(slot);
            while ((vector != null || taken != null) && types.size() <= slot) {
                types.add(null);
            }
            if (vector != null && vector.nullCount() < vector.rows()) {
                requireSame(types.set(slot, vector.type()), vector.type());
            } else if (taken != null) {
                requireSame(types.set(slot, taken.type()), taken.type());
                paged.set(slot, paged.get(slot) || taken instanceof EarlyColumns.Paged);
            }
        }
    }

    /** What follows plain pages has no dictionary, so rows that share a long value must start a row group. */
    private boolean expandsAfterPages(RowBatch batch, EarlyColumns early) {
        for (int slot = paged.nextSetBit(0); slot >= 0; slot = paged.nextSetBit(slot + 1)) {
            ColumnVector vector = batch.vector(slot);
            if (vector != null
                    ? EarlyEncoder.expands(vector.expandedBytes(), vector.dataSize())
                    : early.get(slot) instanceof EarlyColumns.Coded coded
                            && EarlyEncoder.expands(
                                    (long) batch.rows() * coded.table().longest(), 0)) {
                return true;
            }
        }
        return false;
    }

    private void endGroups() throws IOException {
        for (Partition partition : splitter.partitions()) {
            endGroup(partition);
        }
    }

    private void checkTypes(List<Column> columns, int[] slots) {
        for (int index = 0; index < slots.length; index++) {
            if (slots[index] >= 0 && slots[index] < types.size()) {
                requireSame(types.get(slots[index]), columns.get(index).type());
            }
        }
    }

    private static void requireSame(@Nullable ColumnType written, ColumnType type) {
        if (written != null && !written.equals(type)) {
            throw new IllegalStateException("a column written as " + written + " cannot become " + type);
        }
    }

    private void awaitMemory() throws IOException {
        queue.collect();
        while (pool.heldBytes() > limits.heldBytes() && !queue.isEmpty()) {
            queue.awaitOldest();
        }
    }

    /** Lets go of every waiting batch, since each may have rows of every partition. */
    private void freeMemory() throws IOException {
        for (Partition partition : splitter.partitions()) {
            if (!isPartitioned
                    || partition.rows >= limits.groupRows() / SMALLEST_SHARE
                    || partition.bytes >= limits.groupBytes() / SMALLEST_SHARE) {
                endGroup(partition);
            } else {
                pack(partition);
                spill.flush(partition);
            }
        }
        awaitMemory();
    }

    private void pack(Partition partition) {
        for (Slice slice : partition.slices) {
            spill.pack(slice, partition);
        }
        pool.release(partition.slices);
        partition.dropSlices();
    }

    private void endGroup(Partition partition) throws IOException {
        int rows = partition.rows;
        if (rows == 0) {
            return;
        }
        List<Slice> slices = partition.slices;
        if (partition.spilledRows > 0) {
            awaitMemory();
            slices.add(0, Slice.whole(pool.holdOnce(spill.take(partition))));
        }
        partition.clear();
        paged.clear();
        boolean isFirst = startsFile;
        startsFile = false;
        queue.submit(slices, rows, types.size(), chunks -> {
            PartFile file = openFile(partition, isFirst);
            file.append(rows, chunks);
            if (writeBehind != null) {
                writeBehind.grown(file);
            }
        });
    }

    private PartFile openFile(Partition partition, boolean mustBeNew) {
        List<PartFile> own = partition.files;
        if (mustBeNew || own.isEmpty() || own.get(own.size() - 1).size() >= limits.fileBytes()) {
            // The numbers have one length, so that files sort in the order of their rows.
            String number = Integer.toString(1_000_000 + files.size()).substring(1);
            PartFile file = new PartFile(folder.resolve(namePrefix + "-" + number + ".parquet"), scratch);
            files.add(file);
            own.add(file);
        }
        return own.get(own.size() - 1);
    }
}
