/** The nodes that a compiled program is made of; start at {@link dev.decant.jq.eval.Node}. */
@NullMarked
package dev.decant.jq.eval;

import org.jspecify.annotations.NullMarked;
