package dev.decant.typing;

import dev.decant.schema.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that fields fill.
 *
 * @param stored the table's column, if it has this one
 * @param kept whether the options keep it
 */
record Target(Identity identity, Rule rule, @Nullable Column stored, List<Field> fields, boolean kept) {
    String name() {
        return identity.name();
    }

    Findings findings() {
        Findings findings = new Findings();
        fields.forEach(field -> findings.add(field.findings));
        if (fields.stream().noneMatch(Field::isWholeByEvidence)) {
            // Their objects have gone to other columns.
            findings.implied().traits &= ~(Traits.OBJECT | Traits.EMPTY_OBJECT);
            findings.open().traits &= ~(Traits.OBJECT | Traits.EMPTY_OBJECT);
        }
        return findings;
    }
}
