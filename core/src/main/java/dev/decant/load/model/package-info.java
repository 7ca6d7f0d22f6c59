/**
 * Works out what an incremental model has to compute again. Start at {@link dev.decant.load.model.ModelPlan}, which
 * follows the model's column through DuckDB's plan to the tables that it reads. {@link
 * dev.decant.load.model.RowGroups} reads the same plan for the SQL of a load.
 */
@NullMarked
package dev.decant.load.model;

import org.jspecify.annotations.NullMarked;
