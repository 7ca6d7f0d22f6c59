package dev.decant.load.plan;

import dev.decant.destination.DeclaredTypes;
import dev.decant.error.Place;
import dev.decant.options.CommitOptions;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the planner needs to know of a load's options and of its destination.
 *
 * @param namesMode false if the mode is only the default
 * @param takesSnapshots whether every content is appended with its date, and so is wanted whole on each new one
 * @param volatileSql why the SQL may give other rows of the same inputs; empty if it cannot
 * @param readsInputsWhole whether jq makes the rows of a record from the records before it too
 * @param keepsInputsApart whether the destination has a file for each input, which it can only write whole
 * @param renamedColumns the columns whose values {@code rename} sends to others
 * @param run the number of this load
 */
public record PlanOptions(
        Place table,
        ModeRules rules,
        boolean namesMode,
        boolean rebuild,
        boolean allowShrink,
        CommitOptions.@Nullable Duplicates duplicates,
        Comparison.Dates dates,
        boolean takesSnapshots,
        boolean hasLatest,
        SqlProperties sql,
        String volatileSql,
        boolean readsStream,
        BooleanSupplier readsInputsWhole,
        boolean keepsInputsApart,
        Set<String> renamedColumns,
        DeclaredTypes declaredTypes,
        long run) {
    /** Whether a duplicate may stop the run. */
    public boolean asksAboutDuplicates() {
        return duplicates == null;
    }

    public boolean readsOwnTable() {
        return sql.readsOwnTable();
    }
}
