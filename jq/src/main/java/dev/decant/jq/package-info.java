/** The jq language; start at {@link dev.decant.jq.JqProgram}. Its subpackages are internal. */
@NullMarked
package dev.decant.jq;

import org.jspecify.annotations.NullMarked;
