package dev.decant.typing;

import dev.decant.flow.Fault;
import dev.decant.json.Value;
import dev.decant.schema.RowBatch;
import dev.decant.typing.infer.ValueStats;
import dev.decant.typing.layout.InputField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some rows of one batch, typed under the guesses in force, and the bad rows among them. */
public final class Slice {
    static final int MOST_ROWS = 8192;

    /** Slices of many columns have fewer rows, so that they stay within the processor's cache. */
    static final int MOST_CELLS = 1 << 18;

    /**
     * A row that is not loaded.
     *
     * @param row what jq made of the record, or null if the record itself is the row
     */
    public record BadRow(int record, @Nullable Value row, Fault fault, Cause cause) {}

    /** What a row's badness rests on. */
    public enum Cause {
        /** The record alone. */
        RECORD,
        /** The type of the column that its cell is taken to belong to. */
        TYPE,
        /** A reading or a width that later values could still change. */
        GUESS;

        public boolean isCertain(boolean misguessed) {
            return this == RECORD || (this == TYPE && !misguessed);
        }
    }

    record FieldStats(InputField field, ValueStats stats) {}

    final List<FieldStats> fields = new ArrayList<>();
    boolean misguessed;
    private final RowBatch rows;
    private final int[] records;
    private final List<BadRow> badRows;

    Slice(RowBatch rows, int[] records, List<BadRow> badRows) {
        this.rows = rows;
        this.records = records;
        this.badRows = badRows;
    }

    /** The good rows. */
    public RowBatch rows() {
        return rows;
    }

    public List<BadRow> badRows() {
        return badRows;
    }

    /** The keys or headers that its rows have, spelled as the names of columns are. */
    public Set<String> fieldNames() {
        Set<String> names = new HashSet<>();
        for (FieldStats present : fields) {
            if (!present.field().isTag()) {
                names.add(present.field().name);
            }
        }
        return names;
    }

    /** About how many cells it holds. */
    public long cells() {
        return (long) records.length * (fields.size() + 1);
    }

    int recordOf(int row) {
        return records[row];
    }
}
