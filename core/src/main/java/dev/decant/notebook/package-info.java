/** Writes a Jupyter notebook for a project, and feeds its extension. Start at {@link dev.decant.notebook.Notebook}. */
@NullMarked
package dev.decant.notebook;

import org.jspecify.annotations.NullMarked;
