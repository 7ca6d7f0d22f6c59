/** Writes a Jupyter notebook for a project, and feeds its extension. Start at {@link dev.decant.cli.notebook.Notebook}. */
@NullMarked
package dev.decant.cli.notebook;

import org.jspecify.annotations.NullMarked;
