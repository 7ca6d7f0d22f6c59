/** What runs inside Spark; start at {@link Driver}. The jobs themselves are in {@code dev.decant.cluster}. */
@NullMarked
package dev.decant.spark;

import org.jspecify.annotations.NullMarked;
