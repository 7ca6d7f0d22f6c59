/** Clusters that are rented by the hour. A connector provides {@link dev.decant.cloud.ClusterService}. */
@NullMarked
package dev.decant.cloud;

import org.jspecify.annotations.NullMarked;
