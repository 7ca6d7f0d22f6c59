package dev.decant.cluster;

import static java.util.Objects.requireNonNull;

import dev.decant.flow.Divisible;
import dev.decant.json.Words;
import java.io.IOException;
import java.io.InputStream;

/** Counts the lines of a piece of a file, as its reader would. */
record LineCount(SharedFolder folder, TaskInput piece) implements Jobs.Task {
    private static final int BLOCK = 1 << 18;

    @Override
    public Long perform() throws IOException {
        LoadJob.Source source = piece.sources().get(0);
        TaskInput.Range range = requireNonNull(piece.range());
        source.requireIn(folder);
        byte[] block = new byte[BLOCK];
        long lines = 0;
        boolean endedInReturn = false;
        try (FileRange bytes = new FileRange(folder, source, range.from(), range.to())) {
            InputStream in = bytes.bytes();
            for (int length = in.read(block); length > 0; length = in.read(block)) {
                lines += Words.count(block, 0, length, '\n');
                if (range.seam() == Divisible.Seam.BETWEEN_LINES) {
                    lines += loneReturns(block, length) - (endedInReturn && block[0] == '\n' ? 1 : 0);
                    endedInReturn = block[length - 1] == '\r';
                }
            }
        }
        return lines;
    }

    private static int loneReturns(byte[] block, int length) {
        int count = 0;
        for (int at = Words.indexOf(block, 0, length, '\r'); at >= 0; at = Words.indexOf(block, at + 1, length, '\r')) {
            count += at + 1 < length && block[at + 1] == '\n' ? 0 : 1;
        }
        return count;
    }
}
