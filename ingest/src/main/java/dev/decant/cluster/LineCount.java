package dev.decant.cluster;

import dev.decant.flow.Divisible;
import dev.decant.json.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;

/** Counts the lines in a range of a file, and finds the first place in it where the file may be cut. */
record LineCount(SharedFolder folder, LoadJob.Source source, long from, long to) implements Jobs.Task {
    private static final int BLOCK = 1 << 18;
    /** A seam is told by up to this many bytes before its line feed, and one after it. */
    private static final int BEFORE = 2;

    /** The seam is the offset of a line's start, or -1; so many of the range's lines end before it. */
    record Result(long lines, long seam, long linesBeforeSeam) implements Serializable {}

    @Override
    public Result perform() throws IOException {
        source.requireIn(folder);
        boolean objects = source.seam() == Divisible.Seam.BETWEEN_OBJECTS;
        byte[] block = new byte[BEFORE + BLOCK + 1];
        long lines = 0;
        long seam = -1;
        long linesBeforeSeam = 0;
        try (InputStream in = folder.open(source.file(), from)) {
            int held = 0;
            for (long offset = from; offset < to; offset += BLOCK) {
                int wanted = (int) Math.min(BLOCK, to - offset);
                int filled = BEFORE + held + in.readNBytes(block, BEFORE + held, wanted + 1 - held);
                Arrays.fill(block, filled, BEFORE + wanted + 1, (byte) 0);
                int end = BEFORE + wanted;
                int start = seam < 0 ? firstSeam(block, end, objects) : -1;
                if (start >= 0) {
                    seam = offset + start - BEFORE;
                    linesBeforeSeam = lines + count(block, start, objects);
                }
                lines += count(block, end, objects);
                System.arraycopy(block, wanted, block, 0, BEFORE + 1);
                held = 1;
            }
        }
        return new Result(lines, seam < source.bytes() ? seam : -1, linesBeforeSeam);
    }

    private static int firstSeam(byte[] block, int end, boolean objects) {
        for (int at = Words.indexOf(block, BEFORE, end, '\n'); at >= 0; at = Words.indexOf(block, at + 1, end, '\n')) {
            if (!objects || (block[at + 1] == '{' && block[block[at - 1] == '\r' ? at - 2 : at - 1] == '}')) {
                return at + 1;
            }
        }
        return -1;
    }

    private static int count(byte[] block, int end, boolean objects) {
        int count = Words.count(block, BEFORE, end, '\n');
        for (int at = objects ? -1 : Words.indexOf(block, BEFORE, end, '\r');
                at >= 0;
                at = Words.indexOf(block, at + 1, end, '\r')) {
            count += block[at + 1] == '\n' ? 0 : 1;
        }
        return count;
    }
}
