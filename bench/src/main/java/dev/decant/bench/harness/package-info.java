/** Runs, measures and compares whole processes; start at {@link dev.decant.bench.harness.Bench}. */
@NullMarked
package dev.decant.bench.harness;

import org.jspecify.annotations.NullMarked;
