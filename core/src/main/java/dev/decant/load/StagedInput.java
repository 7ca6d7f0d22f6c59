package dev.decant.load;

import dev.decant.destination.Fingerprint;
import dev.decant.flow.digest.Digest;
import dev.decant.load.plan.LoadPlan;
import dev.decant.stage.Staged;

/**
 * One input as staging has read it.
 *
 * @param read the plan's word on it, under the input's own name even if the plan knew only its origin
 */
record StagedInput(LoadPlan.Read read, Digest digest, Staged.Counts counts) {
    String name() {
        return digest.place().name();
    }

    Fingerprint content() {
        return new Fingerprint(digest.hash(), digest.bytes());
    }

    /** Whether its content has any, be they staged or passed over. */
    boolean hasRows() {
        return counts.rows() + counts.rejected() + read.from().bytes() > 0;
    }

    /** Whether it brings anything that the table does not have. */
    boolean isNews() {
        return read.purpose() != LoadPlan.Purpose.REPLAY;
    }
}
