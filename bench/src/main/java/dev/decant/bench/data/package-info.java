/** Seeded inputs, each made on first use through {@link dev.decant.bench.data.InputCache}. */
@NullMarked
package dev.decant.bench.data;

import org.jspecify.annotations.NullMarked;
