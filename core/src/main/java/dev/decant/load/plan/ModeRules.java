package dev.decant.load.plan;

import static dev.decant.load.plan.ModeRules.Action.ADD;
import static dev.decant.load.plan.ModeRules.Action.ADD_REST;
import static dev.decant.load.plan.ModeRules.Action.ASK;
import static dev.decant.load.plan.ModeRules.Action.KEEP;
import static dev.decant.load.plan.ModeRules.Action.RELOAD;
import static dev.decant.load.plan.ModeRules.Action.RENAME;
import static dev.decant.load.plan.ModeRules.Action.REPLACE;
import static dev.decant.load.plan.ModeRules.Action.STOP;
import static dev.decant.load.plan.ModeRules.Action.UPSERT;

import dev.decant.options.CommitOptions.Mode;

/** The one table of what each mode does with an input in each state. All else that a mode means follows from it. */
public record ModeRules(Mode mode) {
    /** What a run does about one input. */
    public enum Action {
        /** Leaves the table's rows as they are. */
        KEEP,
        /** Puts the new name on record, and on the rows that bear the old one. */
        RENAME,
        /** Adds its rows. */
        ADD,
        /** Adds, or in a merge upserts, the records that follow those which are loaded. */
        ADD_REST,
        /** Upserts its rows by the key. */
        UPSERT,
        /** Deletes the rows that it gave before, and adds those that it gives now. */
        REPLACE,
        /** Makes the table anew from all the inputs that are there. */
        RELOAD,
        /** Stops, unless {@code duplicates} gives the answer. */
        ASK,
        STOP
    }

    public Action action(InputState state) {
        // spotless:off
        Action[] row = switch (mode) {
            //                          NEW     SAME  MOVED   GROWN     CHANGED  DUPLICATE  GONE
            case ONCE    -> new Action[] {ADD,    KEEP, RENAME, ADD_REST, STOP,    ASK,       KEEP};
            case SYNC    -> new Action[] {ADD,    KEEP, RENAME, ADD_REST, REPLACE, ASK,       KEEP};
            case APPEND  -> new Action[] {ADD,    KEEP, RENAME, ADD_REST, ADD,     ASK,       KEEP};
            case MERGE   -> new Action[] {UPSERT, KEEP, RENAME, ADD_REST, UPSERT,  ASK,       KEEP};
            case REPLACE -> new Action[] {RELOAD, KEEP, RENAME, RELOAD,   RELOAD,  ASK,       RELOAD};
        };
        // spotless:on
        return row[state.ordinal()];
    }

    /** Whether the table is only ever what the present inputs give. */
    public boolean reloads() {
        return action(InputState.GONE) == RELOAD;
    }

    /** Whether rows meet by their key, so that inputs have ranks. */
    public boolean upserts() {
        return action(InputState.NEW) == UPSERT;
    }

    /** Whether an input's rows must be found again, by the column that names it. */
    public boolean replacesOwnRows() {
        return action(InputState.CHANGED) == REPLACE;
    }

    /** Whether each content of a name adds rows of its own. */
    public boolean keepsEveryContent() {
        return action(InputState.CHANGED) == ADD;
    }

    /** Whether an input that has changed corrects the rows that it gave before. */
    public boolean takesCorrections() {
        return replacesOwnRows() || upserts();
    }
}
