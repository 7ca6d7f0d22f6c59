/** Resolves names, rewrites, and builds the nodes that run; start at {@link dev.decant.jq.compile.Compiler}. */
@NullMarked
package dev.decant.jq.compile;

import org.jspecify.annotations.NullMarked;
