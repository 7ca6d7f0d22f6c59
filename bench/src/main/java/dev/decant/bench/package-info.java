/** The benchmark command; start at {@link dev.decant.bench.Main}. */
@NullMarked
package dev.decant.bench;

import org.jspecify.annotations.NullMarked;
