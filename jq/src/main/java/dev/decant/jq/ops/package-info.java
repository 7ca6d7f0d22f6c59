/** What jq's operators do to values; start at {@link dev.decant.jq.ops.Operator} and {@link dev.decant.jq.ops.Access}. */
@NullMarked
package dev.decant.jq.ops;

import org.jspecify.annotations.NullMarked;
