/** Loads tables into PostgreSQL; start at {@link PostgresProvider}. */
@NullMarked
package dev.decant.connectors.postgres;

import org.jspecify.annotations.NullMarked;
