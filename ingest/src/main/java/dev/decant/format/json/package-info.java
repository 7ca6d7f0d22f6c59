/**
 * Reads JSON in every common layout; start at {@link JsonReader}. The other readers serve the input modes of
 * {@code decant jq}.
 */
@NullMarked
package dev.decant.format.json;

import org.jspecify.annotations.NullMarked;
