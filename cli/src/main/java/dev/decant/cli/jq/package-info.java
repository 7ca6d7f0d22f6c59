/** {@code decant jq}, which has jq's flags, messages and exit codes; start at {@link JqInvocation}. */
@NullMarked
package dev.decant.cli.jq;

import org.jspecify.annotations.NullMarked;
