package dev.decant.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The text that leads from one of an object's values to the next, such as {@code , "name" : }, or to the object's end.
 * Records repeat their keys and spacing, so the tokenizer predicts each lead from the one before, and checks it with
 * a comparison of two words instead of scanning, hashing and looking up a key.
 */
final class Lead {
    /** Matches no text, and is the first prediction of every other lead. */
    static final Lead NONE = new Lead();

    private static final int HEAD_BYTES = 2 * Long.BYTES;

    /** The start of the objects in which this lead occurs. */
    final Lead opening;
    /** Null in a lead that opens or closes an object. */
    @Nullable
    JsonString key;

    int length;
    int lineBreaks;
    /** 1 if compact output would not be this very text, else 0. */
    int loose;

    Lead next;
    /** What came next before the last wrong prediction. */
    Lead formerNext;
    /** The opening of the objects inside this lead's value. */
    @Nullable
    Lead inner;
    /** The object's keys before and after this lead, when it was last met. */
    @Nullable
    Keys keysBefore;

    Keys keysAfter = Keys.EMPTY;
    /** In an opening: how many leads are known under it, and the stand-in for the rest. */
    int known;

    /** In an opening: how many leads there was no room for. */
    int refused;

    @Nullable
    Lead unknown;

    private long firstWord;
    private long firstMask;
    private long secondWord;
    private long secondMask;
    private long @Nullable [] laterWords;

    private Lead() {
        opening = this;
        next = this;
        formerNext = this;
        firstWord = 1;
    }

    /** A lead inside the objects that start with an opening; or, given none, an opening. */
    Lead(@Nullable Lead opening) {
        this.opening = opening == null ? this : opening;
        next = NONE;
        formerNext = NONE;
    }

    void setText(byte[] bytes, int start, int end) {
        length = end - start;
        long[] words = new long[Math.max(2, (length + Long.BYTES - 1) / Long.BYTES)];
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            words[offset / Long.BYTES] = Words.readPartial(bytes, start + offset, length - offset);
        }
        firstWord = words[0];
        firstMask = Words.lowBytes(length);
        secondWord = words[1];
        secondMask = Words.lowBytes(Math.max(0, length - Long.BYTES));
        laterWords = length > HEAD_BYTES ? Arrays.copyOfRange(words, 2, words.length) : null;
    }

    boolean matches(byte[] bytes, int position) {
        long first = (Words.read(bytes, position) & firstMask) ^ firstWord;
        long second = (Words.read(bytes, position + Long.BYTES) & secondMask) ^ secondWord;
        long[] later = laterWords;
        return (first | second) == 0 && (later == null || matchesLater(later, bytes, position + HEAD_BYTES));
    }

    private boolean matchesLater(long[] words, byte[] bytes, int position) {
        int last = words.length - 1;
        for (int index = 0; index < last; index++) {
            if (Words.read(bytes, position + index * Long.BYTES) != words[index]) {
                return false;
            }
        }
        return (Words.read(bytes, position + last * Long.BYTES) ^ words[last]) << (-length * 8) == 0;
    }
}
