/** Dataproc: {@code DataprocEngine} runs jobs there, and {@code DataprocClusters} manages its clusters. */
@NullMarked
package dev.decant.connectors.dataproc;

import org.jspecify.annotations.NullMarked;
