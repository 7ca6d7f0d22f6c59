/** Brings one table up to date: plans by mode, stages, checks and commits; start at {@link Loader}. */
@NullMarked
package dev.decant.load;

import org.jspecify.annotations.NullMarked;
