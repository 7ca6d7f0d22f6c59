/** Tables, their column types and batches of typed values; start at {@link Schema}. */
@NullMarked
package dev.decant.schema;

import org.jspecify.annotations.NullMarked;
