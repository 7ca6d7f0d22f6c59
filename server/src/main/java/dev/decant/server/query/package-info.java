/** Answers the Query page, in processes of its own that can be killed. Start at {@link dev.decant.server.query.Queries}. */
@NullMarked
package dev.decant.server.query;

import org.jspecify.annotations.NullMarked;
