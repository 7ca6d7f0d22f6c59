package dev.decant.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks JSON text in one pass and notes where its values lie, without building them. It serves one thread at a time,
 * and only says whether a value is well formed: {@link EventParser#diagnose} says why not.
 */
public final class Tokenizer extends Lexer {
    /** How many bytes a buffer must have to spare after the text. */
    public static final int PADDING = 32;

    private static final int MAX_GROWTH = 32;

    /** An open array or object, with what is needed to carry on in the one around it. */
    private static final class Frame {
        final Frame outer;
        final int depth;

        @Nullable
        Frame inner;

        int firstValue;
        int start;
        int looseness;
        Lead outerLead = Lead.NONE;

        @Nullable
        Keys outerKeys;

        Frame(@Nullable Frame outer) {
            this.outer = outer == null ? this : outer;
            this.depth = outer == null ? 0 : outer.depth + 1;
        }
    }

    /** Stands for the keys of a map, which lie between its values in {@code pending} until it closes. */
    private static final Keys MAP = Keys.emptyFamily(0);

    /** Stands for keys that have left the known shapes, and are gathered in {@code names} until their object closes. */
    private static final Keys STRAYED = Keys.emptyFamily(0);

    private final Tape tape = new Tape(new byte[0], new long[32], new Keys[4]);
    private final Frame outermost = new Frame(null);
    private Leads leads;
    private int textLength;
    private int maxDepth;
    private int tapeSize;
    private int shapeCount;
    /** The entries of the values of all open containers. */
    private long[] pending = new long[32];
    /** The keys of those values, where their object has strayed. Each is shifted by its depth, clear of its value's own. */
    private JsonString[] names = {};

    private @Nullable JsonString conflictingKey;
    /** Where the last object with a conflicting key starts; the containers around it start no later. */
    private int conflictStart;

    /** The entry of the key that {@link #readKey} met, or {@link #MALFORMED} if it met the end of the object. */
    private long lastKey;

    public Tokenizer(Dialect dialect) {
        super(dialect);
        leads = Leads.ofThisThread(dialect);
    }

    /**
     * Starts on a text, on the thread that will parse it. This ends the life of earlier values, and overwrites the
     * byte at {@code end}, after which there must be {@link #PADDING}.
     */
    public void begin(byte[] bytes, int end) {
        bytes[end] = 0;
        tape.bytes = bytes;
        textLength = end;
        leads = Leads.ofThisThread(dialect);
        tapeSize = 0;
        shapeCount = 0;
        lineBreaks = 0;
        conflictStart = -1;
    }

    /** The index of the first byte from here on that is not white space. */
    public int skipBlanks(int from) {
        return skipBlanks(tape.bytes, from);
    }

    /** How many line breaks have been passed, in values and between them. */
    public int lineBreaks() {
        return lineBreaks;
    }

    /** Corrects the count of line breaks, for a caller that skips text itself. */
    public void setLineBreaks(int count) {
        lineBreaks = count;
    }

    /** Names, for {@link #value}, the value that was parsed last. */
    public int lastHandle() {
        return tapeSize - 1;
    }

    /** A key that has differing values in one object of the value that was parsed last, unless the last key wins. */
    public @Nullable JsonString conflictingKey() {
        return conflictingKey;
    }

    public Tape tape() {
        return tape;
    }

    public Value value(int handle) {
        return tape.value(handle);
    }

    /** Parses the value that begins at an index, and returns its end, or -1 if it is malformed or too deep. */
    public int parse(int from) {
        return parse(from, 0);
    }

    /** The same on another thread than the one that began the text. */
    public int parseLater(int from) {
        leads = Leads.ofThisThread(dialect);
        return parse(from, 0);
    }

    /** The same for a value inside so many containers. */
    int parse(int from, int depth) {
        maxDepth = dialect.maxDepth() - depth;
        int tapeSizeBefore = tapeSize;
        int shapeCountBefore = shapeCount;
        conflictingKey = null;
        int end = parseValue(from);
        if (end < 0) {
            tapeSize = tapeSizeBefore;
            shapeCount = shapeCountBefore;
        }
        return end;
    }

    private int parseValue(int from) {
        byte[] bytes = tape.bytes;
        Frame frame = outermost;
        Lead lead = leads.top;
        Keys keys = null; // Null unless the innermost open container is an object.
        int position = from;
        int count = 0;
        while (true) {
            int first = bytes[position];
            if ((first | 0x20) == '{') {
                frame = open(frame, position++, count, lead, keys);
                if (frame.depth > maxDepth) {
                    return -1;
                } else if (first == '{') {
                    lead = lead.inner != null ? lead.inner : leads.open(lead);
                    keys = Leads.opensMaps(lead) ? MAP : leads.noKeys;
                } else {
                    keys = null;
                    position = skipBlanks(bytes, position);
                    if (bytes[position] != ']') {
                        continue;
                    }
                }
            } else {
                long entry;
                if (first == '"') {
                    entry = string(bytes, position + 1);
                    position += Tape.length(entry) + 2;
                } else if (first <= ' ' && isBlank(first)) {
                    position = skipBlanks(bytes, position);
                    continue;
                } else if (first <= '9' && (entry = plainNumber(bytes, position)) != MALFORMED) {
                    position += Tape.length(entry);
                } else {
                    entry = word(bytes, position);
                    position = wordEnd;
                }
                if (entry == MALFORMED) {
                    return -1;
                }
                push(count++, entry);
            }

            // Closes containers until another value is due.
            while (true) {
                if (keys == MAP) {
                    position = readKey(position, count == frame.firstValue);
                    if (position < 0) {
                        return -1;
                    } else if (lastKey != MALFORMED) {
                        push(count++, lastKey);
                        lead = leads.standIn(lead.opening);
                        break;
                    }
                    push(frame.firstValue, closeMap(frame, position, count));
                } else if (keys != null) {
                    lead = lead.next.matches(bytes, position) ? lead.next : leadAt(position, lead);
                    if (lead == null) {
                        return -1;
                    }
                    position += lead.length;
                    lineBreaks += lead.lineBreaks;
                    looseness += lead.loose;
                    JsonString key = lead.key;
                    if (key != null) {
                        keys = lead.keysBefore == keys ? lead.keysAfter : addKey(keys, key, lead, count + frame.depth);
                        break;
                    }
                    push(
                            frame.firstValue,
                            writeObject(frame, position, keys == STRAYED ? gather(frame, count, lead) : keys));
                } else if (frame.depth == 0) {
                    reserve(1, position)[tapeSize++] = pending[0];
                    return position;
                } else if (bytes[position] == ',') {
                    position++;
                    break;
                } else if (bytes[position] == ']') {
                    int size = count - frame.firstValue;
                    push(frame.firstValue, Tape.entry(Tape.ARRAY, writeBlock(frame, ++position, size), size));
                } else if (isBlank(bytes[position])) {
                    position = skipBlanks(bytes, position);
                    continue;
                } else {
                    return -1;
                }
                count = frame.firstValue + 1;
                lead = frame.outerLead;
                keys = frame.outerKeys;
                frame = frame.outer;
            }
        }
    }

    private void push(int index, long entry) {
        if (index >= pending.length) {
            pending = Arrays.copyOf(pending, 2 * index);
        }
        pending[index] = entry;
    }

    private Frame open(Frame outer, int start, int firstValue, Lead lead, @Nullable Keys keys) {
        Frame frame = outer.inner;
        if (frame == null) {
            frame = new Frame(outer);
            outer.inner = frame;
        }
        frame.firstValue = firstValue;
        frame.start = start;
        frame.looseness = looseness;
        frame.outerLead = lead;
        frame.outerKeys = keys;
        return frame;
    }

    private long closeMap(Frame frame, int end, int count) {
        int first = frame.firstValue;
        int size = (count - first) / 2;
        JsonString[] own = MapKeys.of(tape, pending, first, size);
        for (int index = 0; index < size; index++) {
            pending[first + index] = pending[first + 2 * index + 1];
        }
        leads.countRefusals(size);
        Keys keys = Keys.ifDistinct(own);
        return writeObject(frame, end, keys != null ? keys : withoutRepeats(frame, own));
    }

    private Keys gather(Frame frame, int count, Lead closing) {
        Keys last = closing.keysBefore;
        if (last != null && last.are(names, frame.firstValue + frame.depth, count + frame.depth)) {
            return last;
        }
        JsonString[] own = Arrays.copyOfRange(names, frame.firstValue + frame.depth, count + frame.depth);
        Keys keys = leads.shapeOf(own);
        closing.keysBefore = keys != null && keys.isShared() ? keys : null;
        return keys != null ? keys : withoutRepeats(frame, own);
    }

    private long writeObject(Frame frame, int end, Keys keys) {
        if (shapeCount == tape.shapes.length) {
            tape.shapes = Arrays.copyOf(tape.shapes, 2 * shapeCount);
        }
        tape.shapes[shapeCount] = keys;
        return Tape.entry(Tape.OBJECT, writeBlock(frame, end, keys.size()), shapeCount++);
    }

    /** Moves a container's values to the tape, and returns where their block begins. */
    private int writeBlock(Frame frame, int end, int size) {
        long[] entries = reserve(size + 1, end);
        int header = tapeSize;
        int length = end - frame.start;
        entries[header] = frame.looseness == looseness && length <= Tape.MAX_LENGTH
                ? Tape.entry(Tape.COMPACT_SPAN, frame.start, length)
                : looseSpan(frame.start, length);
        System.arraycopy(pending, frame.firstValue, entries, header + 1, size);
        tapeSize = header + 1 + size;
        return header;
    }

    private long looseSpan(int start, int length) {
        return start <= conflictStart && length <= Tape.MAX_LENGTH
                ? Tape.entry(Tape.CONFLICTED_SPAN, start, length)
                : Tape.entry(Tape.LOOSE_SPAN, start, (length + 1) >>> 1);
    }

    private long[] reserve(int count, int position) {
        if (count > tape.entries.length - tapeSize) {
            grow((long) tapeSize + count, position);
        }
        return tape.entries;
    }

    /** Expects the rest of the text to be like what has been read, so that a large tape is seldom copied. */
    private void grow(long needed, int position) {
        long expected = Math.min(MAX_GROWTH * needed, needed * textLength / position);
        tape.entries = Arrays.copyOf(tape.entries, (int) Math.min(Integer.MAX_VALUE - 8, expected + expected / 8 + 16));
    }

    /** Finds the lead at a position where the prediction failed; null if the text there is malformed. */
    private @Nullable Lead leadAt(int start, Lead previous) {
        Lead lead = previous.formerNext.matches(tape.bytes, start) ? previous.formerNext : readLead(start, previous);
        if (lead != null && lead != lead.opening.unknown) {
            previous.formerNext = previous.next;
            previous.next = lead;
        }
        return lead;
    }

    private @Nullable Lead readLead(int start, Lead previous) {
        byte[] bytes = tape.bytes;
        int lineBreaksBefore = lineBreaks;
        int loosenessBefore = looseness;
        int end = readKey(start, previous == previous.opening);
        if (end < 0) {
            return null;
        }
        int hash = JsonString.hash(bytes, start, end) + previous.opening.hashCode();
        Lead lead = leads.find(previous.opening, hash, bytes, start, end);
        if (lead == null) {
            lead = leads.add(previous.opening, hash, bytes, start, end);
            lead.lineBreaks = lineBreaks - lineBreaksBefore;
            lead.loose = looseness == loosenessBefore ? 0 : 1;
            JsonString name = lastKey();
            lead.key = name == null ? null : Leads.isLikelyName(lead) ? name.intern() : name.detach();
        }
        lineBreaks = lineBreaksBefore;
        return lead;
    }

    /** Reads up to an object's next value or past its end, and returns that place, or -1 if the text is malformed. */
    int readKey(int start, boolean isFirst) {
        byte[] bytes = tape.bytes;
        int position = skipBlanks(bytes, start);
        lastKey = MALFORMED;
        if (bytes[position] == '}') {
            return position + 1;
        } else if (!isFirst) {
            if (bytes[position] != ',') {
                return -1;
            }
            position = skipBlanks(bytes, position + 1);
        }
        lastKey = bytes[position] == '"' ? string(bytes, position + 1) : MALFORMED;
        if (lastKey == MALFORMED) {
            return -1;
        }
        position = skipBlanks(bytes, position + Tape.length(lastKey) + 2);
        return bytes[position] == ':' ? skipBlanks(bytes, position + 1) : -1;
    }

    /** The key that {@link #readKey} met, if it met one. */
    @Nullable
    JsonString lastKey() {
        return lastKey == MALFORMED ? null : (JsonString) tape.decode(lastKey);
    }

    private Keys addKey(Keys keys, JsonString key, Lead lead, int nameIndex) {
        Keys longer = keys == STRAYED || keys.indexOf(key) >= 0 ? null : keys.sharedPlus(key);
        if (longer != null) {
            lead.keysBefore = keys;
            lead.keysAfter = longer;
            return longer;
        }
        if (nameIndex >= names.length) {
            names = Arrays.copyOf(names, 2 * nameIndex + 1);
        }
        for (int index = 0; index < keys.size(); index++) {
            names[nameIndex - keys.size() + index] = keys.get(index);
        }
        names[nameIndex] = key;
        return STRAYED;
    }

    /** Gives each repeated key its last value, in the place of its first, and closes the gaps. */
    private Keys withoutRepeats(Frame frame, JsonString[] written) {
        Keys keys = leads.noKeys;
        for (int index = 0; index < written.length; index++) {
            long entry = pending[frame.firstValue + index];
            int position = keys.indexOf(written[index]);
            if (position < 0) {
                position = keys.size();
                keys = keys.plus(written[index]);
            } else if (!dialect.lastKeyWins()
                    && !tape.decode(pending[frame.firstValue + position]).equals(tape.decode(entry))) {
                conflictingKey = keys.get(position);
                conflictStart = Math.max(conflictStart, frame.start);
            }
            pending[frame.firstValue + position] = entry;
        }
        looseness++;
        return keys;
    }
}
