package dev.decant.load;

import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A way to bring a table up to date: from inputs, or from other tables. */
interface Load {
    Outcome run(Attempt attempt, SharedWork shared) throws IOException;

    /** See {@link Loader#preview}. */
    List<Step> preview(TableState state, Set<TableName> changing) throws IOException;
}
