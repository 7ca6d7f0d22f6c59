/** The file in which a database's rows wait to be staged, as a download does; start at {@link ExtractWriter}. */
@NullMarked
package dev.decant.source.extract;

import org.jspecify.annotations.NullMarked;
