package dev.decant.typing.convert;

import dev.decant.error.Place;
import dev.decant.flow.TypedRows.TypedColumn;
import dev.decant.json.JsonObject;
import dev.decant.json.KeyColumns;
import dev.decant.json.Keys;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import dev.decant.typing.layout.InputField;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One worker's view of a field: its cells in the slice at hand. Each is a long, so that parsed text needs no objects:
 * an entry of the batch's {@link Tape}, or the number of a value that a program made.
 */
public final class Cells {
    /** The cell of a row that lacks the key. */
    public static final long ABSENT = KeyColumns.ABSENT;
    /** The cell of a row that has the key, with null. */
    public static final long NULL = KeyColumns.NULL;
    /** No value on a tape has this tag. */
    private static final long MADE = Tape.entry(Tape.COMPACT_SPAN, 0, 0);

    /** Stands for an object that was split as it was parsed, of which all that matters is that it has members. */
    private static final Value SPLIT = JsonObject.of(Keys.of(List.of("")), Value.NULL);

    private static final int MOST_SHAPES = 256;

    public final InputField field;

    /** Whether the cells are delimited text, each with the entry of a string. */
    public boolean untyped;

    /** The cells, if they came with a type. */
    public @Nullable TypedColumn typed;

    public boolean present;

    /** Whether its cells are to be read at all. */
    public final boolean scanned;

    /** Whether some cell is neither null nor an object that is split. */
    public boolean hasValues;

    /** Where its cells come from. */
    public Place input = Place.NOWHERE;

    /** How many fields there are beside it, counting itself; 0 inside a nested column. */
    public int tableWidth;

    final RepeatTracker habits = new RepeatTracker();

    private long[] entries = new long[0];
    private Value[] made = new Value[0];
    private int madeCount;

    /** The last value that a program gave, before it was unwrapped, and its cell. The rows of one record share many. */
    private @Nullable Value lastWritten;

    private long lastEntry;

    private final IdentityHashMap<Keys, @Nullable Cells[]> shapes = new IdentityHashMap<>();
    private @Nullable Keys lastKeys;
    private @Nullable Cells[] lastMembers = new Cells[0];

    public Cells(InputField field, boolean scanned) {
        this.field = field;
        this.scanned = scanned;
    }

    static boolean isNull(long entry) {
        return entry >>> 1 == 0;
    }

    static boolean isMade(long entry) {
        return Tape.tag(entry) == Tape.tag(MADE);
    }

    /** The cells of at least so many rows. */
    public long[] entries(int rows) {
        if (rows > entries.length) {
            entries = Arrays.copyOf(entries, Math.max(rows, 2 * entries.length));
        }
        return entries;
    }

    public void set(int row, long entry) {
        entries(row + 1)[row] = entry == Tape.NULL_ENTRY ? NULL : entry;
    }

    /** Gives a row the cell of the last value, if this is the very same one. */
    @SuppressWarnings("ReferenceEquality") // Comparing contents would cost more than it saves.
    public boolean repeat(int row, Value written) {
        if (written != lastWritten) {
            return false;
        }
        entries(row + 1)[row] = lastEntry;
        return true;
    }

    /** Sets a row's cell to a value, which may be {@linkplain #repeat repeated} if it is given as it was written. */
    public void set(int row, Value value, @Nullable Value written, Tape tape) {
        long entry = tape.entryOf(value);
        if (entry == Tape.NOT_ON_TAPE) {
            if (madeCount == made.length) {
                made = Arrays.copyOf(made, Math.max(16, 2 * madeCount));
            }
            made[madeCount] = value;
            entry = MADE | madeCount++;
        }
        set(row, entry);
        lastEntry = entries[row];
        lastWritten = written;
    }

    /** The value of a cell that is not null. */
    public Value value(long entry, Tape tape) {
        return entry == KeyColumns.SPLIT ? SPLIT : isMade(entry) ? made[Tape.length(entry)] : tape.decode(entry);
    }

    Value valueOrNull(long entry, Tape tape) {
        return isNull(entry) ? Value.NULL : value(entry, tape);
    }

    /** The cells for each of an object's keys, if those are the keys of the last object. */
    public @Nullable Cells @Nullable [] repeatedMembers(Keys keys) {
        return keys == lastKeys ? lastMembers : null;
    }

    /** The cells for each of an object's keys, which are looked up only when its shape is new. */
    public @Nullable Cells[] members(Keys keys, Function<Keys, @Nullable Cells[]> resolve) {
        @Nullable Cells[] members = shapes.get(keys);
        if (members == null) {
            members = resolve.apply(keys);
            if (shapes.size() == MOST_SHAPES) {
                shapes.clear();
            }
            if (keys.isShared()) {
                shapes.put(keys, members);
            }
        }
        lastKeys = keys;
        lastMembers = members;
        return members;
    }

    public void clear(int rows) {
        Arrays.fill(entries, 0, Math.min(rows, entries.length), ABSENT);
        Arrays.fill(made, 0, madeCount, Value.NULL);
        madeCount = 0;
        lastWritten = null;
        untyped = false;
        typed = null;
        present = false;
        hasValues = false;
    }
}
