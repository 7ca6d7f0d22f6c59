/** Starts Decant's driver on Spark, as a process of its own; start at {@link SparkCluster}. No Spark class is loaded here. */
@NullMarked
package dev.decant.connectors.spark;

import org.jspecify.annotations.NullMarked;
