package dev.decant.parquet;

import dev.decant.json.ByteSink;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/**
 * How one column's pages are made small, where it has no dictionary: in the quickest way that comes close to the size
 * that Snappy gives, or further if other columns make up for it. Now and then a page is tried in each way. Any thread may use it.
 */
final class Packing {
    /**
     * One way. Unless it searches for matches, its codec is Zstandard, whose frames can also hold bytes as they are.
     *
     * @param code for the bytes, if it does not search
     */
    record Method(
            Codec codec,
            boolean deltas,
            boolean searches,
            @Nullable HuffmanCode code) {
        /** What a codec's library does by itself. */
        static Method of(Codec codec) {
            return new Method(codec, false, true, null);
        }
    }

    private static final double TOLERANCE = 1.08;
    private static final int PAGES_BETWEEN_TRIALS = 256;

    /** A code takes 512 KB, and pays only while the part in use stays in the processor's cache. */
    private static final int MOST_CODES = 32;

    /** How much larger than under Snappy a column may be at the cost of others. */
    private static final double LARGEST_SHARE = 1.6;

    private final AtomicInteger codes;

    /** The bytes by which a row of the table could still grow, and this column's part in that. */
    private final DoubleAdder room;

    private double ownRoom;
    private final Map<Integer, Packing> parts = new ConcurrentHashMap<>();
    private final AtomicInteger pagesToTrial = new AtomicInteger();
    private volatile @Nullable Method method;
    private volatile double expectedShare = 1;
    private boolean mayCode;

    /** That of a table, whose {@link #part}s are those of its columns. */
    Packing() {
        this(new AtomicInteger(), new DoubleAdder());
    }

    private Packing(AtomicInteger codes, DoubleAdder room) {
        this.room = room;
        this.codes = codes;
    }

    /** That of a table's slot, or of a nested column's leaf. */
    Packing part(int index) {
        Packing part = parts.get(index);
        if (part == null) {
            parts.putIfAbsent(index, new Packing(codes, room));
        }
        return part != null ? part : part(index);
    }

    /** The method for the next page, or null if that is to be {@linkplain #choose tried}. */
    @Nullable
    Method next(boolean isLarge) {
        return isLarge && pagesToTrial.decrementAndGet() < 0 ? null : method;
    }

    /** Brings the next trial forward if a page has come out larger than the one that was tried. */
    void review(int plainSize, int size) {
        if (size > plainSize * expectedShare * TOLERANCE) {
            pagesToTrial.addAndGet(-PAGES_BETWEEN_TRIALS / 8);
        }
    }

    /**
     * Tries a page. The first trial settles the codec, since pages that are made apart must fit into one chunk.
     *
     * @param deltaSize that of the page with its values as {@link Deltas}, or the largest integer
     * @param rows of the table that the page holds; 0 if that is not known, as in a list
     */
    synchronized Method choose(ByteSink plain, int deltaSize, int rows, ByteSink scratch) throws IOException {
        Method last = method;
        scratch.clear();
        Codec.SNAPPY.compress(plain, false, scratch);
        int usual = scratch.size();
        double spare = rows * Math.max(0, room.sum() - ownRoom);
        int limit = (int) Math.min(Integer.MAX_VALUE - 1, Math.min(usual * TOLERANCE + spare, usual * LARGEST_SHARE));
        boolean deltas = deltaSize <= limit;
        int size = deltas ? deltaSize : usual;
        Method chosen;
        if (last != null && last.codec() == Codec.SNAPPY) {
            chosen = new Method(Codec.SNAPPY, deltas, true, null);
        } else if (deltas || plain.size() <= usual * TOLERANCE) {
            chosen = new Method(Codec.ZSTD, deltas, false, null);
            size = deltas ? deltaSize : plain.size();
        } else {
            int[] counts = HuffmanCode.count(plain.bytes(), plain.size());
            HuffmanCode code = codeFor(counts, limit, last == null ? null : last.code());
            chosen = code != null
                    ? new Method(Codec.ZSTD, false, false, code)
                    : Method.of(last == null ? Codec.SNAPPY : Codec.ZSTD);
            size = code != null ? code.sizeOf(counts) : usual;
        }
        double left = rows == 0 ? 0 : (usual * TOLERANCE - size) / rows;
        room.add(left - ownRoom);
        ownRoom = left;
        method = chosen;
        expectedShare = (double) Math.max(usual, size) / plain.size();
        pagesToTrial.set(PAGES_BETWEEN_TRIALS);
        return chosen;
    }

    private @Nullable HuffmanCode codeFor(int[] counts, int limit, @Nullable HuffmanCode last) {
        if (last != null && last.sizeOf(counts) <= limit) {
            return last;
        }
        if (codes.get() >= MOST_CODES && !mayCode) {
            return null;
        }
        int[] lengths = HuffmanCode.lengthsFor(counts);
        if (HuffmanCode.sizeUnder(lengths, counts) > limit) {
            return null;
        }
        codes.addAndGet(mayCode ? 0 : 1);
        mayCode = true;
        return new HuffmanCode(lengths);
    }
}
