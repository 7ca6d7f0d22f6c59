package dev.decant.json;

/**
 * Parsed JSON as one long for each value, over the bytes that it was parsed from.
 *
 * <p>An entry has a tag of 3 bits, a position of 31 and a length of 30. A string's or number's position is in the
 * bytes. A container's is on the tape, where a {@link #SPAN} entry for its text is followed by its values side by
 * side, so that any of them is reached in one step. Keys take no entries: in place of a length, an object has the
 * index of its {@link Keys}. A container's block is written when it closes, after those of everything inside it.
 */
final class Tape {
    /** Its position is an index into {@link #CONSTANTS}. */
    static final int CONSTANT = 0;
    /** A string that is printed as it stands; its range leaves out the quotes. */
    static final int PLAIN_STRING = 1;
    /** A number that is printed as it stands. */
    static final int PLAIN_NUMBER = 2;

    static final int ESCAPED_STRING = 3;
    static final int OTHER_NUMBER = 4;
    static final int ARRAY = 5;
    static final int OBJECT = 6;
    /** The text of a container. Its top length bit says that compact output would be this very text. */
    static final int SPAN = 7;

    static final int MAX_LENGTH = (1 << 30) - 1;
    static final long NULL_ENTRY = entry(CONSTANT, 0, 0);
    static final long FALSE_ENTRY = entry(CONSTANT, 1, 0);
    static final long TRUE_ENTRY = entry(CONSTANT, 2, 0);

    private static final Value[] CONSTANTS = {Value.NULL, Value.FALSE, Value.TRUE};

    byte[] bytes;
    long[] entries;
    Keys[] shapes;

    Tape(byte[] bytes, long[] entries, Keys[] shapes) {
        this.bytes = bytes;
        this.entries = entries;
        this.shapes = shapes;
    }

    static long entry(int tag, int position, int length) {
        return (long) tag << 61 | (long) position << 30 | length;
    }

    static int tag(long entry) {
        return (int) (entry >>> 61);
    }

    static int position(long entry) {
        return (int) (entry >>> 30) & Integer.MAX_VALUE;
    }

    static int length(long entry) {
        return (int) entry & MAX_LENGTH;
    }

    Value value(int index) {
        return decode(entries[index]);
    }

    Value decode(long entry) {
        int tag = tag(entry);
        int position = position(entry);
        int length = length(entry);
        if (tag == PLAIN_STRING) {
            return new JsonString(bytes, position, position + length, JsonString.BORROWED | JsonString.PLAIN);
        } else if (tag == PLAIN_NUMBER) {
            return new JsonNumber(bytes, position, position + length, true);
        } else if (tag == OBJECT) {
            return new JsonObject(shapes[length], this, position + 1);
        } else if (tag == ARRAY) {
            return new JsonArray(this, position + 1, length, true);
        }
        return decodeRare(tag, position, length);
    }

    /** A copy of a container that lies on this tape, with a tape and bytes of its own. */
    Value copyOut(Container container) {
        return JsonArray.of(container.detachedValues());
    }

    private Value decodeRare(int tag, int position, int length) {
        return CONSTANTS[position];
    }
}
