package dev.decant.format.text;

import java.util.Queue;

/** The arrays of one chunk. They go round from chunk to chunk and from input to input, growing as needed. */
final class Buffers {
    private static final int LARGEST_KEPT = 4 << 20;

    byte[] text = new byte[0];
    long[] cells = new long[0];
    final Marks marks = new Marks();

    /** For each row its start, its end, the number of lines before it, and the number of its cells. */
    int[] rows = new int[0];

    private final Queue<Buffers> spares;

    private Buffers(Queue<Buffers> spares) {
        this.spares = spares;
    }

    static Buffers take(Queue<Buffers> spares) {
        Buffers spare = spares.poll();
        return spare == null ? new Buffers(spares) : spare;
    }

    /** With some slack, since the next chunk is as likely to need a little more as a little less. */
    static int roomFor(int needed) {
        return needed + Math.min(needed / 8, 1 << 20);
    }

    void release() {
        if (text.length <= LARGEST_KEPT) {
            spares.add(this);
        } else {
            // An idle worker may still point here.
            text = new byte[0];
            marks.words = new long[0];
        }
    }
}
