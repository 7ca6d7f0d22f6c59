/** Reads a program's text into a tree; start at {@link dev.decant.jq.syntax.Parser}. */
@NullMarked
package dev.decant.jq.syntax;

import org.jspecify.annotations.NullMarked;
