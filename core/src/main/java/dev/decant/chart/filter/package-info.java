/** What a dashboard's reader can choose, and how it reaches a chart's query; start at {@link FilterValues}. */
@NullMarked
package dev.decant.chart.filter;

import org.jspecify.annotations.NullMarked;
