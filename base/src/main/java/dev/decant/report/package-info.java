/** Warnings and progress on their way to the user; start at {@link Reporter}. */
@NullMarked
package dev.decant.report;

import org.jspecify.annotations.NullMarked;
