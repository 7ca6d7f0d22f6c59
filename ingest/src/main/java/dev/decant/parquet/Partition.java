package dev.decant.parquet;

import java.util.ArrayList;
import java.util.List;

/** One partition's files, and the rows that wait for its next row group: first the spilled ones, then the slices. */
final class Partition {
    final String folder;
    final List<Scratch.Extent> spilled = new ArrayList<>();
    List<Slice> slices = new ArrayList<>();
    int rows;
    int spilledRows;
    long bytes;
    long spilledBytes;

    /** Only the step that writes row groups adds to these. */
    final List<PartFile> files = new ArrayList<>();

    /** Where its rows go within the batch that is being split. */
    int cursor;

    Partition(String folder) {
        this.folder = folder;
    }

    void add(Slice slice) {
        slices.add(slice);
        rows += slice.rows();
        bytes += slice.bytes();
    }

    /** Notes that the slices now lie in the scratch file. */
    void markSpilled(Scratch.Extent extent) {
        spilled.add(extent);
        slices = new ArrayList<>();
        spilledRows = rows;
        spilledBytes += extent.size();
        bytes = spilledBytes;
    }

    void clear() {
        spilled.clear();
        slices = new ArrayList<>();
        rows = 0;
        spilledRows = 0;
        bytes = 0;
        spilledBytes = 0;
    }
}
