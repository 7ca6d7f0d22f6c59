package dev.decant.stage;

import dev.decant.error.Place;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import dev.decant.typing.PassSummary;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of some of a run's inputs, which were staged apart from the others.
 *
 * @param schema that of its parts, or null if it wrote none because its columns were in doubt
 */
public record PartialStage(
        Place firstInput,
        boolean isPiece,
        PassSummary summary,
        PassCounts tally,
        @Nullable Schema schema) implements Serializable {
    /**
     * What the statistics of all the shares calls for.
     *
     * @param schema null while that statistics makes no table, which converting the rows again may change
     */
    public record Terms(PassSummary summary, @Nullable Schema schema) implements Serializable {}

    /** A share with its files. */
    public record Written(PartialStage share, List<Part> parts, List<Part> rejects) {}
}
