/** The pages; start at {@link Dashboard}. Their templates escape every value. */
@NullMarked
package dev.decant.server.dashboard;

import org.jspecify.annotations.NullMarked;
