/** Operations on local files that Java lacks, or that differ on Windows; start at {@link dev.decant.disk.Disk}. */
@NullMarked
package dev.decant.disk;

import org.jspecify.annotations.NullMarked;
