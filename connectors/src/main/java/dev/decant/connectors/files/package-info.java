/** Folders and buckets as destinations, with one file for each input; start at {@link FilesProvider}. */
@NullMarked
package dev.decant.connectors.files;

import org.jspecify.annotations.NullMarked;
