/** Folders, Cloud Storage and S3 behind one seam, {@link ObjectStore}; {@link BucketConnector} reads inputs from it. */
@NullMarked
package dev.decant.connectors.bucket;

import org.jspecify.annotations.NullMarked;
