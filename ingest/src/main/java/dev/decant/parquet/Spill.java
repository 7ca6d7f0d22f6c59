package dev.decant.parquet;

import dev.decant.json.ByteSink;
import dev.decant.json.Words;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sets rows aside on disk until their partition has enough for a row group. Without it, unsorted rows of many
 * partitions would make row groups of a few rows each.
 */
final class Spill {
    private static final int NULL = 0;
    private static final int VALUE = 1;
    private static final int REPEAT = 2;

    private final Scratch scratch;
    private final ColumnValues column = new ColumnValues();
    private final ByteSink out = new ByteSink();
    private final List<ColumnType> types = new ArrayList<>();

    Spill(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Stores the number of rows, and for each column with a value its slot, its type and its cells. */
    Scratch.Extent put(List<Slice> slices, int rows, int slots) throws IOException {
        out.clear();
        writeLong(rows);
        for (int slot = 0; slot < slots; slot++) {
            column.gather(slices, rows, slot);
            ColumnType type = column.type;
            if (type != null) {
                if (!types.contains(type)) {
                    types.add(type);
                }
                writeLong((long) types.indexOf(type) << Integer.SIZE | slot);
                writeCells(type.isBytes());
            }
        }
        return scratch.put(out);
    }

    /** Reads several pieces back as one batch. */
    RowBatch get(List<Scratch.Extent> extents, int rows) throws IOException {
        RowBatch batch = new RowBatch();
        batch.reset(rows);
        int[] filled = new int[0];
        int first = 0;
        for (Scratch.Extent extent : extents) {
            ByteBuffer in = scratch.get(extent).order(ByteOrder.LITTLE_ENDIAN);
            int end = first + (int) in.getLong();
            while (in.hasRemaining()) {
                int slot = in.getInt();
                ColumnType type = types.get(in.getInt());
                ColumnVector vector = batch.vector(slot);
                if (vector == null) {
                    vector = batch.add(slot, type);
                    filled = filled.length < batch.slots() ? Arrays.copyOf(filled, batch.slots()) : filled;
                }
                setNulls(vector, filled[slot], first);
                readCells(in, vector, first, end);
                filled[slot] = end;
            }
            first = end;
        }
        for (int slot = 0; slot < filled.length; slot++) {
            ColumnVector vector = batch.vector(slot);
            if (vector != null) {
                setNulls(vector, filled[slot], rows);
            }
        }
        return batch;
    }

    private void writeCells(boolean bytes) {
        int[] levels = column.levels();
        int row = 0;
        for (ColumnValues.Segment segment : column.segments) {
            for (int at = segment.from(); at < segment.to(); at++) {
                while (levels[row++] == 0) {
                    out.append(NULL);
                }
                long value = column.values[at];
                if (at > segment.from() && value == column.values[at - 1]) {
                    out.append(REPEAT);
                    continue;
                }
                out.append(VALUE);
                writeLong(value);
                if (bytes) {
                    int start = ColumnVector.start(value);
                    out.append(segment.data(), start, start + ColumnVector.length(value));
                }
            }
        }
        for (; row < column.rows; row++) {
            out.append(NULL);
        }
    }

    private static void readCells(ByteBuffer in, ColumnVector vector, int from, int to) {
        boolean bytes = vector.type().isBytes();
        long value = 0;
        for (int row = from; row < to; row++) {
            int mark = in.get();
            if (mark == NULL) {
                vector.setNull(row);
                continue;
            }
            if (mark == VALUE) {
                value = in.getLong();
                if (bytes) {
                    value = vector.store(in.array(), in.arrayOffset() + in.position(), ColumnVector.length(value));
                    in.position(in.position() + ColumnVector.length(value));
                }
            }
            vector.values()[row] = value;
        }
    }

    private static void setNulls(ColumnVector vector, int from, int to) {
        for (int row = from; row < to; row++) {
            vector.setNull(row);
        }
    }

    private void writeLong(long value) {
        Words.write(out.reserve(Long.BYTES), out.size(), value);
        out.setSize(out.size() + Long.BYTES);
    }
}
