package dev.decant.cluster;

import dev.decant.flow.Divisible;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a plain file is cut into pieces. Only a little is read at each cut.
 *
 * @param starts the offset of each piece, the first of which holds all the titles and the header
 */
record FileSplits(Divisible.Seam seam, List<Long> starts) implements Serializable {
    private static final int BLOCK = 1 << 14;

    /** Gives pieces of about equal size, and of about this many bytes at most. */
    static FileSplits find(Path file, Divisible.Division division, long pieceBytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long size = channel.size();
            long step = size / (size / pieceBytes + 1) + 1;
            long afterHead = 0;
            for (long line = 0; line < division.headLines(); line++) {
                afterHead = nextSeam(channel, afterHead, Divisible.Seam.BETWEEN_LINES);
            }
            List<Long> starts = new ArrayList<>();
            for (long start = 0;
                    start < size;
                    start = nextSeam(channel, Math.max(afterHead, (start / step + 1) * step), division.seam())) {
                starts.add(start);
            }
            return new FileSplits(division.seam(), starts);
        }
    }

    /** The first seam after an offset, or else the end of the file. */
    private static long nextSeam(FileChannel file, long from, Divisible.Seam seam) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(BLOCK);
        boolean afterLine = false;
        boolean afterObject = false;
        long offset = from;
        while (file.read(block.clear(), offset) > 0) {
            for (block.flip(); block.hasRemaining(); offset++) {
                byte next = block.get();
                if (afterLine && (seam == Divisible.Seam.BETWEEN_LINES || (afterObject && next == '{'))) {
                    return offset;
                }
                afterLine = next == '\n';
                afterObject = next == '}' || (afterObject && (next == '\r' || afterLine));
            }
        }
        return file.size();
    }
}
