package dev.decant.load.plan;

/**
 * What a table's SQL does, as far as that decides which rows may be given to it again.
 *
 * @param combinesRows whether a row of its result may depend on several rows of the input, as a sum does
 * @param readsMore whether it reads other tables, files or the clock, and so may give other rows for the same input
 */
public record SqlProperties(boolean isGiven, boolean combinesRows, boolean readsOwnTable, boolean readsMore) {
    public static final SqlProperties NONE = new SqlProperties(false, false, false, false);
}
