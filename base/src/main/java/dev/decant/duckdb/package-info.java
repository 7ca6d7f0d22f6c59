/** The embedded DuckDB, and safe pieces of its SQL; start at {@link DuckDb}. */
@NullMarked
package dev.decant.duckdb;

import org.jspecify.annotations.NullMarked;
