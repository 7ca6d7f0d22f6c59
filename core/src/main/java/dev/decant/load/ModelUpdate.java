package dev.decant.load;

import dev.decant.destination.Change;
import java.util.Optional;

/**
 * What a model's run has to commit.
 *
 * @param change empty if its rows are up to date
 * @param rows how many were computed
 * @param summary how an incremental model was run; otherwise empty
 */
record ModelUpdate(Optional<Change> change, long rows, String summary) {
    static final ModelUpdate NONE = new ModelUpdate(Optional.empty(), 0, "");
}
