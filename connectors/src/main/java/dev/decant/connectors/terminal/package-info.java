/** The shell's line editor, on JLine. Start at {@link dev.decant.connectors.terminal.JLineEditor}. */
@NullMarked
package dev.decant.connectors.terminal;

import org.jspecify.annotations.NullMarked;
