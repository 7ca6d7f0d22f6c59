/** Users' SQL over stored tables; start at {@link Select}. */
@NullMarked
package dev.decant.query;

import org.jspecify.annotations.NullMarked;
