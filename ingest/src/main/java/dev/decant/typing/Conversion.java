package dev.decant.typing;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a pass did with the values of a field.
 *
 * @param whole whether it kept objects whole; null if it met none
 * @param kept whether it wrote the values; null if it met none
 * @param rule the {@link Rule#signature} of the column that it took them for
 */
record Conversion(
        @Nullable Boolean whole,
        @Nullable Boolean kept,
        String rule,
        @Nullable Plan plan) implements Serializable {
    static Conversion of(Field field) {
        Boolean whole = Traits.any(field.findings.traits(), Traits.OBJECT | Traits.EMPTY_OBJECT) ? field.whole : null;
        Slot slot = field.slot;
        return slot == null
                ? new Conversion(whole, null, "", null)
                : new Conversion(whole, slot.kept, slot.rule.signature(), slot.plan);
    }
}
