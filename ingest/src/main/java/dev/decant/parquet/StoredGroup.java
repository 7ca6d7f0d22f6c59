package dev.decant.parquet;

import dev.decant.schema.Part;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A row group of a finished part, whose pages can go into another part as they are. */
final class StoredGroup {
    private static final byte[] NO_STATISTICS = {0};

    final Path file;
    final long firstRow;
    final int rows;
    private final List<ChunkLayout> layouts = new ArrayList<>();
    private final List<Long> starts = new ArrayList<>();

    private StoredGroup(Path file, long firstRow, ThriftStruct group) throws IOException {
        this.file = file;
        this.firstRow = firstRow;
        this.rows = Math.toIntExact(group.number(3));
        List<List<ChunkLayout>> columns = new ArrayList<>();
        BitSet nested = new BitSet();
        String last = null;
        long end = 0;
        for (ThriftStruct chunk : group.structs(1)) {
            ThriftStruct details = chunk.struct(3);
            Codec codec = details == null ? null : Codec.withCode(details.number(4));
            if (details == null || codec == null) {
                throw new IOException(file + " is not as Decant wrote it");
            }
            long start = details.has(11) ? details.number(11) : details.number(9);
            if (!details.firstText(3).equals(last)) {
                last = details.firstText(3);
                starts.add(start);
                columns.add(new ArrayList<>());
                nested.set(columns.size() - 1, details.size(3) > 1);
            } else if (start != end) {
                throw new IOException(file + " is not as Decant wrote it");
            }
            end = start + details.number(7);
            columns.get(columns.size() - 1)
                    .add(new ChunkLayout(
                            Math.toIntExact(details.number(7)),
                            Math.toIntExact(details.number(6)),
                            Math.toIntExact(details.number(9) - start),
                            details.has(12) ? details.bytes(12) : NO_STATISTICS,
                            codec,
                            details.holds(2, PageWriter.DELTAS),
                            Math.toIntExact(details.number(5)),
                            List.of()));
        }
        for (List<ChunkLayout> leaves : columns) {
            layouts.add(nested.get(layouts.size()) ? ChunkLayout.of(leaves) : leaves.get(0));
        }
    }

    static List<StoredGroup> allOf(Part part) throws IOException {
        List<StoredGroup> groups = new ArrayList<>();
        long rows = 0;
        try {
            for (ThriftStruct group : new ThriftStruct(ThriftStruct.footerOf(part.file())).structs(4)) {
                groups.add(new StoredGroup(part.file(), rows, group));
                rows += group.number(3);
            }
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw new IOException(part.file() + " is damaged", e);
        }
        if (rows != part.rows()) {
            throw new IOException(part.file() + " holds " + rows + " rows instead of " + part.rows());
        }
        return groups;
    }

    /** The bytes of each column. */
    List<Integer> sizes() {
        return layouts.stream().map(ChunkLayout::size).toList();
    }

    ChunkEncoder.Encoded read(int column, RandomAccessFile open) throws IOException {
        byte[] pages = new byte[layouts.get(column).size()];
        open.seek(starts.get(column));
        open.readFully(pages);
        return new ChunkEncoder.Encoded(List.of(ByteBuffer.wrap(pages)), layouts.get(column));
    }
}
