/** Draws queries' results; start at {@link Chart#of}, then {@link TerminalChart} or {@link ChartPage}. */
@NullMarked
package dev.decant.chart;

import org.jspecify.annotations.NullMarked;
