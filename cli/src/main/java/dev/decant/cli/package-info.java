/** The decant command, one file per subcommand; start at {@link Main}. */
@NullMarked
package dev.decant.cli;

import org.jspecify.annotations.NullMarked;
