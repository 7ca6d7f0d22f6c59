/** Turns inputs into Parquet parts that are ready to commit; start at {@link Stager}. */
@NullMarked
package dev.decant.stage;

import org.jspecify.annotations.NullMarked;
