package dev.decant.typing.convert;

import dev.decant.json.ByteSink;
import dev.decant.json.Tape;
import dev.decant.json.Words;
import java.util.Arrays;

/**
 * A hash table from the way a cell is written to a word that its owner chooses, whose top sixteen bits are a code. It
 * starts with keys of one word, and takes any length once it is {@linkplain #takesLong made to}.
 */
final class Spellings {
    /** How far past its start a cell's text is read, whatever its length. */
    static final int REACH = 2 * Long.BYTES;

    static final int CODE_SHIFT = Long.SIZE - Character.SIZE;

    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final long OTHER_MIXER = 0xC2B2AE3D27D4EB4FL;
    private static final long TAG = Tape.entry(7, 0, 0);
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
     * By number. The common spellings come first, as a rule, and so share the processor's cache lines. A short key is
     * seven bytes, their number and the tag. A long one is three words: the first sixteen bytes, and an entry whose
     * position is that of the others in {@link #tails}.
     */
    private long[] keys;

    private long[] words = new long[8];

    private final ByteSink tails = new ByteSink(0);
    private final int width;
    private int bits = FIRST_BITS;
    private int size;

    /** The JIT would put a constant together afresh for each row. */
    private long shortMixer = MIXER;

    /** An entry that has one of these is longer than seven bytes, or is no plain string or number in the text. */
    private long longBits = Tape.entry(4, 0, Tape.MAX_LENGTH & -Long.BYTES);

    Spellings(boolean takesLong) {
        this.takesLong = takesLong;
        this.width = takesLong ? 3 : 1;
        this.keys = new long[words.length * width];
        // No cell has this key, so a free slot matches none.
        keys[0] = -1;
    }

    /** Whether a cell is null, or a string or a number in the text. */
    static boolean isSpelled(long entry) {
        return Cells.isNull(entry) || (Tape.tag(entry) != 0 && Tape.tag(entry) < Tape.ARRAY);
    }

    /** Whether it can hold such a cell, if that is spelled. At first it cannot hold more than seven bytes. */
    boolean suits(long entry) {
        return takesLong || (entry & longBits) == 0;
    }

    int size() {
        return size;
    }

    int tailBytes() {
        return tails.size();
    }

    /** Sets the codes of rows for as long as their spellings are known, and gives the first row whose is not. */
    int find(long[] entries, int first, int end, byte[] text, char[] codes) {
        if (takesLong) {
            return findLong(entries, first, end, text, codes);
        }
        int row = findAtOnce(entries, first, end, text, codes);
        for (; row < end && suits(entries[row]); row = findAtOnce(entries, row + 1, end, text, codes)) {
            long word = probe(shortKey(entries[row], Words.read(text, Tape.position(entries[row]))));
            if (word == 0) {
                break;
            }
            codes[row] = (char) (word >>> CODE_SHIFT);
            sum += word;
        }
        return row;
    }

    /** Adds a cell that is {@linkplain #isSpelled spelled} and not known, with a word that is not 0. */
    void add(long entry, byte[] text, long word) {
        int at = ++size * width;
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
            keys = Arrays.copyOf(keys, 2 * at);
        }
        words[size] = word;
        int from = Tape.position(entry);
        int length = Tape.length(entry);
        if (takesLong) {
            keys[at] = Words.read(text, from) & MASKS[2 * Math.min(length, REACH)];
            keys[at + 1] = Words.read(text, from + Long.BYTES) & MASKS[2 * Math.min(length, REACH) + 1];
            keys[at + 2] = Tape.entry(Tape.tag(entry), tails.size(), length);
            tails.append(text, from + Math.min(length, REACH), from + length);
        } else {
            keys[at] = shortKey(entry, Words.read(text, from));
        }
        if (size << SPARSE_BITS > slots.length) {
            bits += 2;
            slots = new char[1 << bits];
            for (int number = 1; number < size; number++) {
                insert(number);
            }
        }
        insert(size);
    }

    /** Takes the short spellings that are in the first slot that it looks at. */
    private int findAtOnce(long[] entries, int first, int end, byte[] text, char[] codes) {
        char[] table = slots;
        long[] known = keys;
        long[] found = words;
        long mixer = shortMixer;
        long unsuited = longBits;
        int shift = Long.SIZE - bits;
        long total = sum;
        int row = first;
        for (; row < end; row++) {
            long entry = entries[row];
            if ((entry & unsuited) != 0) {
                break;
            }
            long key = shortKey(entry, Words.read(text, Tape.position(entry)));
            int number = table[(int) ((key * mixer) >>> shift)];
            if (known[number] != key) {
                break;
            }
            long word = found[number];
            codes[row] = (char) (word >>> CODE_SHIFT);
            total += word;
        }
        sum = total;
        return row;
    }

    private long probe(long key) {
        int slot = (int) ((key * shortMixer) >>> (Long.SIZE - bits));
        while (slots[slot] != 0 && keys[slots[slot]] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return words[slots[slot]];
    }

    private int findLong(long[] entries, int first, int end, byte[] text, char[] codes) {
        long total = sum;
        long previous = -1;
        long word = 0;
        int row = first;
        for (; row < end; row++) {
            long entry = entries[row];
            // The rows that a program makes of one record share many cells.
            if (entry != previous || Tape.length(entry) <= REACH) {
                word = Tape.tag(entry) >= Tape.ARRAY ? 0 : wordOf(entry, text);
                if (word == 0) {
                    break;
                }
                previous = entry;
            }
            codes[row] = (char) (word >>> CODE_SHIFT);
            total += word;
        }
        sum = total;
        return row;
    }

    private long wordOf(long entry, byte[] text) {
        char[] table = slots;
        int from = Tape.position(entry);
        int length = Tape.length(entry);
        int masks = 2 * Math.min(length, REACH);
        long head = Words.read(text, from) & MASKS[masks];
        long next = Words.read(text, from + Long.BYTES) & MASKS[masks + 1];
        int slot = (int) (hash(head, next, text, from + REACH, length) >>> (Long.SIZE - bits));
        while (table[slot] != 0) {
            int at = 3 * table[slot];
            long difference =
                    (keys[at] ^ head) | (keys[at + 1] ^ next) | ((keys[at + 2] ^ entry) & (TAG | Tape.MAX_LENGTH));
            if (difference == 0 && (length <= REACH || hasTail(keys[at + 2], text, from + REACH))) {
                break;
            }
            slot = (slot + 1) & (table.length - 1);
        }
        return words[table[slot]];
    }

    private boolean hasTail(long key, byte[] text, int from) {
        byte[] bytes = tails.bytes();
        int start = Tape.position(key);
        int length = Tape.length(key) - REACH;
        long difference = 0;
        int at = 0;
        for (; at < length - Long.BYTES; at += Long.BYTES) {
            difference |= Words.read(text, from + at) ^ Words.read(bytes, start + at);
        }
        return (difference | (Words.read(text, from + at) ^ Words.read(bytes, start + at)) << (-length * Byte.SIZE))
                == 0;
    }

    /** The shifts drop what follows the cell, and the rotation puts its tag and length side by side. */
    private static long shortKey(long entry, long text) {
        int tagAndLength = (int) Long.rotateLeft(entry, 3) & 0x3F;
        return text << Byte.SIZE << (~tagAndLength & 0x38) | tagAndLength;
    }

    private static long hash(long head, long next, byte[] text, int tail, int length) {
        long hash = (head ^ head >>> 29) * MIXER + (next ^ next >>> 29) * OTHER_MIXER;
        return length <= REACH ? hash : hashTail(hash, text, tail, length - REACH);
    }

    private static long hashTail(long start, byte[] text, int from, int length) {
        long hash = start;
        int at = 0;
        for (; at < length - Long.BYTES; at += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 29) ^ Words.read(text, from + at)) * MIXER;
        }
        return (Long.rotateLeft(hash, 29) ^ (Words.read(text, from + at) & -1L >>> (-length * Byte.SIZE))) * MIXER;
    }

    private void insert(int number) {
        int at = number * width;
        long hash = takesLong
                ? hash(keys[at], keys[at + 1], tails.bytes(), Tape.position(keys[at + 2]), Tape.length(keys[at + 2]))
                : keys[at] * shortMixer;
        int slot = (int) (hash >>> (Long.SIZE - bits));
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = (char) number;
    }
}
