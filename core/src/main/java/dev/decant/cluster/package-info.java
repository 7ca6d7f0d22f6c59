/** Work that is sent to other machines. {@link RemoteStager} and {@link Jobs#submit} send it to a {@link Cluster}, whose
 * driver calls {@link Jobs#run}. Nothing here depends on Spark. */
@NullMarked
package dev.decant.cluster;

import org.jspecify.annotations.NullMarked;
