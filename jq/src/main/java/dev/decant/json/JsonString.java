package dev.decant.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A string: a range of valid UTF-8, free of escapes, which nobody may change while the string is in use. */
@SuppressWarnings("InconsistentHashCode") // The state only caches the hash of the bytes.
public final class JsonString extends Value {
    public static final JsonString EMPTY = of("");

    /** The bytes may be a reader's buffer. */
    static final int BORROWED = 1;
    /** Known to hold nothing that JSON output escapes. */
    static final int PLAIN = 2;

    static final int UNTYPED = 4;

    private static final int FLAG_BITS = 3;
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int MAX_INTERNED = 1 << 14;
    private static final int MAX_INTERNED_BYTES = 128;
    private static final ConcurrentHashMap<JsonString, JsonString> INTERNED = new ConcurrentHashMap<>();

    private byte[] bytes;
    private int start;
    private int end;
    /** The flags, and above them the hash once it is known. Threads that race here all write the same bits. */
    private int state;

    JsonString(byte[] bytes, int start, int end, int flags) {
        super(Kind.STRING);
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.state = flags;
    }

    public static JsonString of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** Takes over an array. */
    public static JsonString of(byte[] utf8) {
        return new JsonString(utf8, 0, utf8.length, 0);
    }

    /** A view of part of a buffer. */
    public static JsonString view(byte[] utf8, int start, int end) {
        return new JsonString(utf8, start, end, BORROWED);
    }

    /** A view of a cell of delimited text: see {@link #isUntyped()}. */
    public static JsonString untyped(byte[] utf8, int start, int end) {
        return new JsonString(utf8, start, end, BORROWED | UNTYPED);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int byteLength() {
        return end - start;
    }

    public int codePointCount() {
        return Utf8.countCodePoints(bytes, start, end);
    }

    /** Whether the string is known to hold no double quote, backslash or control character. */
    public boolean isPlain() {
        return hasFlag(PLAIN);
    }

    /** A view between two indexes of {@link #bytes()}, which must not split a character. */
    public JsonString slice(int from, int to) {
        return new JsonString(bytes, from, to, BORROWED | (state & PLAIN));
    }

    public JsonString concat(JsonString other) {
        int length = byteLength();
        if (other.byteLength() > Integer.MAX_VALUE - length) {
            throw new OutOfMemoryError("a single text cannot be longer than 2 GiB");
        }
        byte[] joined = new byte[length + other.byteLength()];
        System.arraycopy(bytes, start, joined, 0, length);
        System.arraycopy(other.bytes, other.start, joined, length, other.byteLength());
        return new JsonString(joined, 0, joined.length, state & other.state & PLAIN);
    }

    /**
     * A lasting copy that is, as a rule, the very instance that parsed objects use as their key, which makes looking
     * it up a comparison of references. Meant for a program's constants; it is too slow to call on each record.
     */
    public JsonString intern() {
        JsonString known = INTERNED.get(this);
        if (known != null) {
            return known;
        }
        // The spare room lets a ByteSink copy whole words.
        byte[] copy = new byte[byteLength() + 2 * Long.BYTES];
        System.arraycopy(bytes, start, copy, 0, byteLength());
        JsonString lasting = new JsonString(copy, 0, byteLength(), Escapes.isPlain(bytes, start, end) ? PLAIN : 0);
        if (byteLength() > MAX_INTERNED_BYTES || INTERNED.size() >= MAX_INTERNED) {
            return lasting;
        }
        known = INTERNED.putIfAbsent(lasting, lasting);
        return known == null ? lasting : known;
    }

    @Override
    public JsonString detach() {
        return hasFlag(BORROWED)
                ? new JsonString(Arrays.copyOfRange(bytes, start, end), 0, end - start, state & ~BORROWED)
                : this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof JsonString string
                        && byteLength() == string.byteLength()
                        && Arrays.equals(bytes, start, end, string.bytes, string.start, string.end));
    }

    @Override
    public int hashCode() {
        int hash = state >>> FLAG_BITS;
        return hash != 0 ? hash : computeHash();
    }

    @Override
    public String toString() {
        return new String(bytes, start, end - start, UTF_8);
    }

    boolean hasFlag(int flag) {
        return (state & flag) != 0;
    }

    int compare(JsonString other) {
        return Arrays.compareUnsigned(bytes, start, end, other.bytes, other.start, other.end);
    }

    private int computeHash() {
        int hash = hash(bytes, start, end);
        state |= hash << FLAG_BITS;
        return hash;
    }

    /** A positive hash that leaves room for the flags. */
    static int hash(byte[] bytes, int start, int end) {
        long mixed = (long) end - start;
        int index = start;
        for (; index < end - Long.BYTES; index += Long.BYTES) {
            mixed = mix(mixed ^ Words.read(bytes, index));
        }
        mixed = mix(mixed ^ Words.readPartial(bytes, index, end - index)) * HASH_MULTIPLIER;
        return Math.max(1, (int) (mixed >>> (Integer.SIZE + FLAG_BITS)));
    }

    private static long mix(long word) {
        long product = word * HASH_MULTIPLIER;
        return product ^ (product >>> Integer.SIZE);
    }
}
