/**
 * BigQuery as a destination, from {@link BigQueryProvider}, and as an engine, from {@link BigQueryEngine}.
 * {@link BigQueryTransaction} explains how a load commits.
 */
@NullMarked
package dev.decant.connectors.bigquery;

import org.jspecify.annotations.NullMarked;
