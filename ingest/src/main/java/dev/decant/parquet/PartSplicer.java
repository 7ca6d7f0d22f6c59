package dev.decant.parquet;

import dev.decant.duckdb.DuckChunks;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Writes parts a row group at a time, from the pages of stored ones and from rows that are encoded afresh. */
final class PartSplicer implements Closeable {
    private static final long MOST_HELD_BYTES = PartWriter.Limits.PARTITIONED.heldBytes();

    /** Where each column of the new parts comes from: the position of a stored or a fresh one, or neither for nulls. */
    record Source(int stored, int fresh) {
        static final int NONE = -1;
    }

    private final Schema schema;
    private final BatchPool pool = new BatchPool();
    private final GroupQueue queue = new GroupQueue(pool, new Packing());
    private final ChunkEncoder nulls = new ChunkEncoder();
    private final ScratchFile scratch;

    PartSplicer(Schema schema, Path scratchFile) throws IOException {
        this.schema = schema;
        this.scratch = new ScratchFile(scratchFile);
    }

    PartFile begin(Path file) {
        return new PartFile(file, scratch);
    }

    /** Adds a group of stored pages and nulls. */
    void copy(StoredGroup group, List<Source> sources, PartFile target) throws IOException {
        queue.submit(List.of(), group.rows, 0, none -> append(group, group.rows, sources, none, target));
    }

    /**
     * Adds a group whose fresh columns are a stream's next rows.
     *
     * @param removed the rows to leave out, counted from the file's first; none unless all columns are fresh
     */
    void encode(StoredGroup group, List<Source> sources, DuckChunks fresh, BitSet removed, PartFile target)
            throws IOException {
        queue.collect();
        while (pool.heldBytes() > MOST_HELD_BYTES && !queue.isEmpty()) {
            queue.awaitOldest();
        }
        List<Slice> slices = new ArrayList<>();
        for (int read = 0; read < group.rows; ) {
            RowBatch batch = pool.take();
            if (!fresh.read(batch, group.rows - read)) {
                throw new EOFException(group.file + " holds fewer rows than its footer counts");
            }
            int first = Math.toIntExact(group.firstRow + read);
            read += batch.rows();
            remove(batch, removed.get(first, first + batch.rows()));
            if (batch.rows() > 0) {
                slices.add(Slice.whole(pool.hold(batch, 1)));
            }
        }
        int rows = slices.stream().mapToInt(Slice::rows).sum();
        if (rows > 0) {
            queue.submit(slices, rows, fresh.columns(), encoded -> append(group, rows, sources, encoded, target));
        }
    }

    void finish(Collection<PartFile> files) throws IOException {
        while (!queue.isEmpty()) {
            queue.awaitOldest();
        }
        int[] inOrder = IntStream.range(0, schema.columns().size()).toArray();
        for (PartFile file : files) {
            file.finish(schema.columns(), inOrder, nulls);
        }
    }

    @Override
    public void close() throws IOException {
        queue.close();
        scratch.close();
    }

    private static void remove(RowBatch batch, BitSet rows) {
        if (!rows.isEmpty()) {
            boolean[] marked = new boolean[batch.rows()];
            rows.stream().forEach(row -> marked[row] = true);
            batch.remove(marked);
        }
    }

    private void append(
            StoredGroup group, int rows, List<Source> sources, List<ChunkEncoder.Encoded> fresh, PartFile target)
            throws IOException {
        List<ChunkEncoder.Encoded> chunks = new ArrayList<>();
        try (RandomAccessFile stored = new RandomAccessFile(group.file.toFile(), "r")) {
            for (Source source : sources) {
                if (source.fresh() != Source.NONE) {
                    chunks.add(fresh.get(source.fresh()));
                } else {
                    chunks.add(
                            source.stored() == Source.NONE
                                    ? nulls.encodeNulls(
                                            rows,
                                            schema.columns().get(chunks.size()).type())
                                    : group.read(source.stored(), stored));
                }
            }
        }
        target.append(rows, chunks);
    }
}
