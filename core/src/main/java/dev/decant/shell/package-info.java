/** What the SQL shell needs of a terminal. Start at {@link dev.decant.shell.LineEditor}. */
@NullMarked
package dev.decant.shell;

import org.jspecify.annotations.NullMarked;
