/** One file a scenario, listed in {@link dev.decant.bench.scenarios.Scenarios}. */
@NullMarked
package dev.decant.bench.scenarios;

import org.jspecify.annotations.NullMarked;
