package dev.decant.typing.convert;

import dev.decant.json.ByteSink;
import dev.decant.json.Tape;
import dev.decant.json.Words;
import java.util.Arrays;

/**
 * A hash table from the way a cell is written to a word that its owner chooses, whose top sixteen bits are a code. It
 * starts with keys of one word, and takes any length once it is {@linkplain #takesLong made to}.
 *
 * <p>Rows are looked up a block at a time: first the slots of all, and then their keys. A large table does not stay in
 * the processor's cache, and short loops let it wait for many lines at once.
 */
final class Spellings {
    /** How far past its start a cell's text is read, whatever its length. */
    static final int REACH = 2 * Long.BYTES;

    static final int CODE_SHIFT = Long.SIZE - Character.SIZE;

    /** The most rows of a block. */
    static final int BLOCK = 255;

    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final long OTHER_MIXER = 0xC2B2AE3D27D4EB4FL;
    private static final long TAG_AND_LENGTH = Tape.entry(7, 0, Tape.MAX_LENGTH);
    private static final int FIRST_BITS = 6;

    /** There are at least eight slots for each spelling, since a second probe misleads the processor. */
    private static final int SPARSE_BITS = 3;

    /** By a length of up to sixteen: the mask of the first word, and then that of the second. */
    private static final long[] MASKS = new long[2 * (REACH + 1)];

    static {
        for (int length = 0; length <= REACH; length++) {
            MASKS[2 * length] = Words.lowBytes(length);
            MASKS[2 * length + 1] = Words.lowBytes(Math.max(0, length - Long.BYTES));
        }
    }

    /** The sum of the words that have been found, for the owner to clear. */
    long sum;

    final boolean takesLong;

    /** The number of a spelling, counted from 1; 0 in a slot that is free. */
    private char[] slots = new char[1 << FIRST_BITS];

    /**
     * By number, each spelling's word and then its key. A short key is seven bytes, their number and the tag. A long one
     * is three words: the first sixteen bytes, and an entry whose position is that of the others in {@link #tails}.
     */
    private long[] known;

    private final ByteSink tails = new ByteSink(0);
    private final int width;
    private int bits = FIRST_BITS;
    private int size;

    // For each row of the block: the start of its key, and the spelling in the first slot that its hash leads to.
    private final long[] heads = new long[BLOCK];
    private final long[] seconds;
    private final int[] candidates = new int[BLOCK];
    private int blockStart;

    // The JIT would put constants together afresh for each row.
    private long mixer = MIXER;
    private long otherMixer = OTHER_MIXER;

    /** An entry that has one of these is longer than seven bytes, or is no plain string or number in the text. */
    private long longBits = Tape.entry(4, 0, Tape.MAX_LENGTH & -Long.BYTES);

    Spellings(boolean takesLong) {
        this.takesLong = takesLong;
        this.width = takesLong ? 4 : 2;
        this.seconds = new long[takesLong ? BLOCK : 0];
        this.known = new long[8 * width];
        // No cell has this key, so a free slot matches none.
        known[width - 1] = Tape.MAX_LENGTH;
    }

    /** Whether a cell is null, or a string or a number in the text. */
    static boolean isSpelled(long entry) {
        return Cells.isNull(entry) || (Tape.tag(entry) != 0 && Tape.tag(entry) < Tape.ARRAY);
    }

    int size() {
        return size;
    }

    int tailBytes() {
        return tails.size();
    }

    /** Turns to a block of rows; false if some cell there needs a table that {@link #takesLong}. */
    boolean begin(long[] entries, int first, int end, byte[] text) {
        blockStart = first;
        if (takesLong) {
            hashLong(entries, first, end, text);
        } else if (!hashShort(entries, first, end, text)) {
            return false;
        }
        char[] table = slots;
        int[] found = candidates;
        for (int index = 0; index < end - first; index++) {
            found[index] = table[found[index]];
        }
        return true;
    }

    /** Sets the codes of the block's rows for as long as their spellings are known, and gives the first whose is not. */
    int find(long[] entries, int first, int end, byte[] text, char[] codes) {
        for (int row = first; ; row++) {
            row = takesLong ? matchLong(entries, row, end, text, codes) : matchShort(row, end, codes);
            long word = row < end ? probe(entries[row], text, row - blockStart) : 0;
            if (word == 0) {
                return row;
            }
            codes[row] = (char) (word >>> CODE_SHIFT);
            sum += word;
        }
    }

    /** Adds a row of the block that is {@linkplain #isSpelled spelled} and not known, with a word that is not 0. */
    void add(int row, long entry, byte[] text, long word) {
        int at = ++size * width;
        if (at == known.length) {
            known = Arrays.copyOf(known, 2 * at);
        }
        known[at] = word;
        known[at + 1] = heads[row - blockStart];
        if (takesLong) {
            known[at + 2] = seconds[row - blockStart];
            known[at + 3] = Tape.entry(Tape.tag(entry), tails.size(), Tape.length(entry));
            tails.append(text, Tape.position(entry) + Math.min(Tape.length(entry), REACH), Tape.end(entry));
        }
        if (size << SPARSE_BITS > slots.length) {
            grow();
        }
        insert(size);
    }

    private boolean hashShort(long[] entries, int first, int end, byte[] text) {
        long[] keys = heads;
        int[] found = candidates;
        long unsuited = longBits;
        long factor = mixer;
        int shift = Long.SIZE - bits;
        for (int index = 0; index < end - first; index++) {
            long entry = entries[first + index];
            if ((entry & unsuited) != 0) {
                return false;
            }
            long key = shortKey(entry, Words.read(text, Tape.position(entry)));
            keys[index] = key;
            found[index] = (int) ((key * factor) >>> shift);
        }
        return true;
    }

    private void hashLong(long[] entries, int first, int end, byte[] text) {
        int shift = Long.SIZE - bits;
        long previous = -1;
        long head = 0;
        long second = 0;
        int slot = 0;
        for (int index = 0; index < end - first; index++) {
            long entry = entries[first + index];
            // The rows that a program makes of one record share many cells.
            if (entry != previous && Tape.tag(entry) < Tape.ARRAY) {
                int from = Tape.position(entry);
                int length = Tape.length(entry);
                int masks = 2 * Math.min(length, REACH);
                head = Words.read(text, from) & MASKS[masks];
                second = Words.read(text, from + Long.BYTES) & MASKS[masks + 1];
                slot = (int) (hash(head, second, text, from + REACH, length) >>> shift);
                previous = length > REACH ? entry : -1;
            }
            heads[index] = head;
            seconds[index] = second;
            candidates[index] = slot;
        }
    }

    /** Takes rows for as long as their candidates are right. */
    private int matchShort(int first, int end, char[] codes) {
        long[] table = known;
        long[] keys = heads;
        int[] found = candidates;
        int offset = blockStart;
        long total = sum;
        int index = first - offset;
        for (; index < end - offset; index++) {
            int at = 2 * found[index];
            if (table[at + 1] != keys[index]) {
                break;
            }
            codes[offset + index] = (char) (table[at] >>> CODE_SHIFT);
            total += table[at];
        }
        sum = total;
        return offset + index;
    }

    private int matchLong(long[] entries, int first, int end, byte[] text, char[] codes) {
        long[] table = known;
        int offset = blockStart;
        long total = sum;
        long previous = -1;
        int index = first - offset;
        for (; index < end - offset; index++) {
            int at = 4 * candidates[index];
            long entry = entries[offset + index];
            if (!startsAlike(at, entry, index)) {
                break;
            } else if (Tape.length(entry) > REACH && entry != previous) {
                if (!endsAlike(at, entry, text)) {
                    break;
                }
                previous = entry;
            }
            codes[offset + index] = (char) (table[at] >>> CODE_SHIFT);
            total += table[at];
        }
        sum = total;
        return offset + index;
    }

    /** The word of a row of the block, or 0. */
    private long probe(long entry, byte[] text, int index) {
        if (!isSpelled(entry)) {
            return 0;
        }
        long head = heads[index];
        int slot = slotOf(head, takesLong ? seconds[index] : 0, text, entry, REACH);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int at = width * slots[slot];
            if (takesLong ? startsAlike(at, entry, index) && endsAlike(at, entry, text) : known[at + 1] == head) {
                return known[at];
            }
        }
        return 0;
    }

    private boolean startsAlike(int at, long entry, int index) {
        long[] table = known;
        return ((table[at + 1] ^ heads[index])
                        | (table[at + 2] ^ seconds[index])
                        | ((table[at + 3] ^ entry) & TAG_AND_LENGTH))
                == 0;
    }

    private boolean endsAlike(int at, long entry, byte[] text) {
        byte[] bytes = tails.bytes();
        int start = Tape.position(known[at + 3]);
        int from = Tape.position(entry) + REACH;
        int length = Tape.length(entry) - REACH;
        if (length <= 0) {
            return true;
        }
        long difference = 0;
        int done = 0;
        for (; done < length - Long.BYTES; done += Long.BYTES) {
            difference |= Words.read(text, from + done) ^ Words.read(bytes, start + done);
        }
        long last = Words.read(text, from + done) ^ Words.read(bytes, start + done);
        return (difference | last << (-length * Byte.SIZE)) == 0;
    }

    /** The shifts drop what follows the cell, and the rotation puts its tag and length side by side. */
    private static long shortKey(long entry, long text) {
        int tagAndLength = (int) Long.rotateLeft(entry, 3) & 0x3F;
        return text << Byte.SIZE << (~tagAndLength & 0x38) | tagAndLength;
    }

    /** The first slot of a key, whose tail lies so far after the position of an entry. */
    private int slotOf(long head, long second, byte[] text, long entry, int skipped) {
        long hash =
                takesLong ? hash(head, second, text, Tape.position(entry) + skipped, Tape.length(entry)) : head * mixer;
        return (int) (hash >>> (Long.SIZE - bits));
    }

    private long hash(long head, long second, byte[] text, int tail, int length) {
        long hash = (head ^ head >>> 29) * mixer + (second ^ second >>> 29) * otherMixer;
        return length <= REACH ? hash : hashTail(hash, text, tail, length - REACH);
    }

    private long hashTail(long start, byte[] text, int from, int length) {
        long hash = start;
        int at = 0;
        for (; at < length - Long.BYTES; at += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) ^ Words.read(text, from + at)) * mixer;
        }
        return (Long.rotateLeft(hash, 29) ^ (Words.read(text, from + at) & -1L >>> (-length * Byte.SIZE))) * mixer;
    }

    private void grow() {
        bits += 2;
        slots = new char[1 << bits];
        for (int number = 1; number < size; number++) {
            insert(number);
        }
    }

    private void insert(int number) {
        int at = number * width;
        int slot = slotOf(known[at + 1], takesLong ? known[at + 2] : 0, tails.bytes(), known[at + width - 1], 0);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = (char) number;
    }
}
