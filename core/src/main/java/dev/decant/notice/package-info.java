/** Messages about a run. A {@link dev.decant.notice.Channel} carries a {@link dev.decant.notice.Notice}. */
@NullMarked
package dev.decant.notice;

import org.jspecify.annotations.NullMarked;
