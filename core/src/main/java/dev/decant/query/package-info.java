/** Users' SQL over stored tables, on any engine; start at {@link Query} and {@link QueryRunner}. */
@NullMarked
package dev.decant.query;

import org.jspecify.annotations.NullMarked;
