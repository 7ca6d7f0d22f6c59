package dev.decant.typing;

import org.jspecify.annotations.Nullable;

/** Where a column's values go while the layout is still a guess. */
final class Slot {
    /** After this many values of another kind, and a majority, a family is not worth scanning for. */
    private static final int DECISIVE = 1000;

    final int index;
    final Rule rule;
    final boolean kept;

    /** Null until the column has had a value. */
    volatile @Nullable Plan plan;

    volatile int ruledOut;

    Slot(int index, Rule rule, boolean kept, @Nullable Plan plan) {
        this.index = index;
        this.rule = rule;
        this.kept = kept;
        this.plan = plan;
    }

    /** Spares later cells the scans that can no longer change the type, nor call for a warning. */
    void learn(Evidence evidence) {
        long enough = Math.max(DECISIVE, evidence.values / 2);
        boolean noNumber = evidence.has(Traits.CODE) || evidence.values - evidence.numbers > enough;
        int found = (noNumber ? Traits.NUMBER : 0)
                | (evidence.values - evidence.times > enough ? Traits.TIME : 0)
                | (evidence.has(Traits.NOT_BOOLEAN) ? Traits.BOOLEAN : 0);
        if ((found & ~ruledOut) != 0) {
            ruledOut = found | ruledOut;
        }
    }
}
