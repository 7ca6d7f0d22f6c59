package dev.decant.stage;

import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What staging has written.
 *
 * @param schema that of every part: the existing columns in their order, perhaps widened, and then the new ones. It has
 *     no columns if neither the inputs nor the options name any. Whether stored values survive a widening is for the
 *     destination to check
 * @param parts in the order of the inputs, within each partition; none if there are no rows
 * @param rejects the parts of the bad rows, under {@link #REJECTS}
 * @param inputs by input name, for every input visited
 */
public record Staged(Schema schema, List<Part> parts, List<Part> rejects, Map<String, Counts> inputs) {
    /** The schema of a table's rejects. */
    public static final Schema REJECTS = new Schema(List.of(
            Column.of("input", ColumnType.TEXT),
            Column.of("line", ColumnType.BIGINT),
            Column.of("reason", ColumnType.TEXT),
            Column.of("raw", ColumnType.TEXT)));

    /** What became of one input. */
    public record Counts(long rows, long rejected) implements Serializable {
        Counts plus(Counts other) {
            return new Counts(rows + other.rows, rejected + other.rejected);
        }
    }

    public long rows() {
        return parts.stream().mapToLong(Part::rows).sum();
    }

    public long rejected() {
        return rejects.stream().mapToLong(Part::rows).sum();
    }
}
