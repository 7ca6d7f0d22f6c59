/** The options of each stage, as picocli classes that flags and decant.yaml both bind to; start at {@link TableOptions}. */
@NullMarked
package dev.decant.options;

import org.jspecify.annotations.NullMarked;
