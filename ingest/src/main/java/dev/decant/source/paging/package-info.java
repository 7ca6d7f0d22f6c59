/** Walks paged APIs; start at {@link PagedRecords}. */
@NullMarked
package dev.decant.source.paging;

import org.jspecify.annotations.NullMarked;
