/** The local warehouse: Parquet parts and their SQLite catalog; start at {@link Warehouse}. */
@NullMarked
package dev.decant.warehouse;

import org.jspecify.annotations.NullMarked;
