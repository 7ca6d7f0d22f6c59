package dev.decant.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses records straight into a column for each key, with no objects on the tape. It expects the keys that it has been
 * taught, in their order and spacing, though any may be missing; other records are left to the {@link Tokenizer}. As
 * it only ever moves on through the keys, none can be repeated. It serves one thread.
 */
public final class KeyColumns {
    /** The cell of a record that lacks the key. */
    public static final long ABSENT = Tape.NULL_ENTRY;

    /** The cell of a record that has the key, with null. */
    public static final long NULL = ABSENT + 1;

    /** The cell of an object that has members, which are in columns of their own. */
    public static final long SPLIT = Tape.entry(Tape.COMPACT_SPAN, 0, Tape.MAX_LENGTH);

    /** The parent of a record's own keys. */
    public static final int TOP = -1;

    private static final int MOST_COLUMNS = 4096;
    private static final int MOST_CELLS = 1 << 20;
    private static final int DEEPEST = 32;
    private static final int LONGEST_LEAD = 512;

    /** Is told of each new column, in the order of their numbers. */
    public interface Owner {
        /** Says whether the objects in it may be split. */
        boolean add(int parent, JsonString key);
    }

    /** A key of an object, or its end. */
    private static final class Step {
        final @Nullable JsonString key;
        final int column;
        final int depth;
        final boolean splits;

        /** The text up to its value: from the opening brace if it comes first, and else from the value before. */
        Lead first = Lead.NONE;

        Lead later = Lead.NONE;

        /** The step to try next; for the end of an object, that after the object. Null at the end of the record. */
        @Nullable
        Step next;

        /** The steps of the object that is its value, the last of them its end. */
        final List<Step> members = new ArrayList<>(0);

        @Nullable
        Step inner;

        int offset;

        Step(@Nullable JsonString key, int column, int depth, boolean splits) {
            this.key = key;
            this.column = column;
            this.depth = depth;
            this.splits = splits;
        }
    }

    private final Owner owner;
    private final Step record = new Step(null, TOP, 0, true);
    private final List<Step> columns = new ArrayList<>();
    private long[] cells = new long[0];
    private int stride;
    private int rowsUsed;
    private int rowsWanted;
    private long passedOver;

    public KeyColumns(Owner owner) {
        this.owner = owner;
    }

    public int size() {
        return columns.size();
    }

    /** The cells, column by column: a row's is at {@code column * stride() + row}. All but these three are tape entries. */
    public long[] cells() {
        return cells;
    }

    public int stride() {
        return stride;
    }

    /** How many keys it has looked for in vain since it {@linkplain #begin began}. */
    public long passedOver() {
        return passedOver;
    }

    /** Empties the columns, for the records of another text. */
    public void begin() {
        for (int at = 0; at < cells.length && rowsUsed > 0; at += stride) {
            Arrays.fill(cells, at, at + rowsUsed, ABSENT);
        }
        rowsUsed = 0;
        passedOver = 0;
        int most = MOST_CELLS / Math.max(1, size());
        if (cells.length != size() * stride || stride < Math.min(most, rowsWanted)) {
            // Columns that lay a power of two apart would compete for the same few lines of the processor's cache.
            stride = Math.min(most, rowsWanted + rowsWanted / 4) / 16 * 16 + 24;
            cells = new long[size() * stride];
            columns.forEach(step -> step.offset = step.column * stride);
        }
    }

    /** Parses the object at an index into a row, and gives its end; or -1, if it is not as expected or there is no room. */
    public int parse(Tokenizer tokenizer, int from, int row) {
        rowsWanted = Math.max(rowsWanted, row + 1);
        Step first = record.inner;
        if (row >= stride || first == null) {
            return -1;
        }
        rowsUsed = Math.max(rowsUsed, row + 1);
        int lineBreaks = tokenizer.lineBreaks;
        int end = follow(first, tokenizer, from, row);
        if (end < 0) {
            tokenizer.lineBreaks = lineBreaks;
            clear(row);
        }
        return end;
    }

    public void clear(int row) {
        for (int at = row; at < cells.length && row < stride; at += stride) {
            cells[at] = ABSENT;
        }
    }

    /** Learns the keys of a well-formed object. They are expected from the next text on. */
    public void learn(Tokenizer tokenizer, int from) {
        learn(record, tokenizer, from);
        link(record, null);
    }

    private int follow(Step start, Tokenizer tokenizer, int from, int row) {
        byte[] bytes = tokenizer.tape().bytes;
        long[] target = cells;
        int position = from;
        Step step = start;
        Lead lead = step.first;
        boolean isFirst = true;
        while (true) {
            if (!lead.matches(bytes, position)) {

                do {
                    if (step.key == null || (step = step.next) == null) {
                        return -1;
                    }
                    passedOver++;
                    lead = isFirst ? step.first : step.later;
                } while (!lead.matches(bytes, position));
            }
            position += lead.length;
            tokenizer.lineBreaks += lead.lineBreaks;
            if (step.key != null) {
                int first = bytes[position];
                long entry;
                if (first == '"') {
                    entry = tokenizer.string(bytes, position + 1);
                    position += Tape.length(entry) + 2;
                } else if (first <= '9' && (entry = tokenizer.plainNumber(bytes, position)) != Lexer.MALFORMED) {
                    position += Tape.length(entry);
                } else if (first == '{' && step.inner != null) {
                    target[step.offset + row] = SPLIT;
                    step = step.inner;
                    lead = step.first;
                    isFirst = true;
                    continue;
                } else {
                    entry = otherValue(tokenizer, position, step.depth);
                    position = tokenizer.wordEnd;
                }
                if (entry == Lexer.MALFORMED) {
                    return -1;
                }
                target[step.offset + row] = entry;
            }
            step = step.next;
            if (step == null) {
                return position;
            }
            lead = step.later;
            isFirst = false;
        }
    }

    /** Reads a constant, a rare number or a container, and leaves its end in the tokenizer. */
    private static long otherValue(Tokenizer tokenizer, int position, int depth) {
        byte[] bytes = tokenizer.tape().bytes;
        long entry;
        if ((bytes[position] | 0x20) == '{') {
            int end = tokenizer.parse(position, depth);
            entry = end < 0 || tokenizer.conflictingKey() != null
                    ? Lexer.MALFORMED
                    : tokenizer.tape().entryAt(tokenizer.lastHandle());
            tokenizer.wordEnd = end;
        } else {
            entry = tokenizer.word(bytes, position);
        }
        return entry == Tape.NULL_ENTRY ? NULL : entry;
    }

    /** Gives the end of the object, or -1 if it has given up. */
    private int learn(Step object, Tokenizer tokenizer, int from) {
        byte[] bytes = tokenizer.tape().bytes;
        List<Step> steps = object.members;
        if (steps.isEmpty()) {
            steps.add(new Step(null, TOP, object.depth + 1, false));
        }
        int start = from;
        for (int cursor = 0; start >= 0; cursor++) {
            boolean isFirst = start == from;
            int end = tokenizer.readKey(isFirst ? start + 1 : start, isFirst);
            JsonString key = tokenizer.lastKey();
            if (end - start > LONGEST_LEAD || (key == null && isFirst)) {
                return -1;
            }
            cursor = key == null ? steps.size() - 1 : place(object, key, cursor);
            if (cursor < 0) {
                return -1;
            }
            Step step = steps.get(cursor);
            if (isFirst) {
                step.first = leadOf(step.first, bytes, start, end);
            } else {
                step.later = leadOf(step.later, bytes, start, end);
            }
            if (key == null) {
                return end;
            }
            start = isSplit(step, tokenizer, end) ? learn(step, tokenizer, end) : tokenizer.parse(end);
        }
        return -1;
    }

    /** An object whose first key starts with a dollar may stand for a plain value, as in MongoDB's exports. */
    private static boolean isSplit(Step step, Tokenizer tokenizer, int value) {
        if (!step.splits || step.depth >= DEEPEST || tokenizer.tape().bytes[value] != '{') {
            return false;
        }
        tokenizer.readKey(value + 1, true);
        JsonString key = tokenizer.lastKey();
        return key != null && (key.byteLength() == 0 || key.bytes()[key.start()] != '$');
    }

    /** Finds a key from a place on, moving or adding it if it is not there, and gives its place; -1 if there is no room. */
    private int place(Step object, JsonString key, int cursor) {
        List<Step> steps = object.members;
        for (int distance = 0; distance < steps.size(); distance++) {
            int at = (cursor + distance) % steps.size();
            if (key.equals(steps.get(at).key)) {
                if (at < cursor) {
                    steps.add(cursor - 1, steps.remove(at));
                }
                return Math.max(at, cursor - 1);
            }
        }
        if (size() == MOST_COLUMNS) {
            return -1;
        }
        JsonString name = key.detach();
        Step step = new Step(name, size(), object.depth + 1, owner.add(object.column, name));
        columns.add(step);
        steps.add(cursor, step);
        return cursor;
    }

    private static Lead leadOf(Lead known, byte[] bytes, int start, int end) {
        if (known.length == end - start && known.matches(bytes, start)) {
            return known;
        }
        Lead lead = new Lead(null);
        lead.setText(bytes, start, end);
        lead.lineBreaks = Words.count(bytes, start, end, '\n');
        return lead;
    }

    private static void link(Step object, @Nullable Step after) {
        Step next = after;
        for (int at = object.members.size() - 1; at >= 0; at--) {
            Step step = object.members.get(at);
            step.next = next;
            link(step, next);
            next = step;
        }
        object.inner = object.members.isEmpty() ? null : next;
    }
}
