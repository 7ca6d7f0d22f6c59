package dev.decant.typing;

import dev.decant.flow.Fault;
import dev.decant.schema.ColumnType;

/**
 * A cell's failure to fit a type that is declared, or that the table has.
 *
 * @param refused its traits that the plan refuses
 */
record Refusal(Rule rule, Plan plan, int refused) {
    Fault fault(String cell) {
        ColumnType type = plan.type();
        Objection objection = Objection.to(cell, refused, rule, type, plan.reading());
        String column = "column " + rule.name() + " is " + (rule.declared() != null ? "declared " : "") + type;
        boolean inTable = rule.declared() == null && rule.stored() != null;
        return Fault.badRow(
                column + (inTable ? " in the table" : "") + ", and '" + cell + "' " + objection.reason(),
                objection.remedy() + (inTable ? " (a change of type takes --rebuild)" : ""));
    }

    /** Whether no later value could make this one fit. */
    boolean isCertain() {
        int open = Traits.MARKS | Traits.DOTTED_QUAD | Traits.ORDERS;
        return Traits.any(refused, Traits.OTHER | Traits.CODE | Traits.SHORT_YEAR)
                || (rule.declared() != null && refused != 0 && !Traits.any(refused, open));
    }
}
