package dev.decant.typing;

import dev.decant.schema.ColumnType;
import java.io.Serializable;

/**
 * How a column's cells are converted.
 *
 * @param declared whether the user asked for the type, which may then drop leading zeros, an offset or extra digits
 */
record Plan(ColumnType type, Reading reading, boolean declared) implements Serializable {
    static final Plan TEXT = new Plan(ColumnType.TEXT, Reading.OPEN, false);

    /** The traits of the cells that do not fit. */
    int refused(boolean implied) {
        int lossy = declared ? 0 : lossy();
        return switch (type.kind()) {
            case TEXT, JSON -> 0;
            case BOOLEAN -> Traits.NOT_BOOLEAN;
            case BIGINT -> Traits.NOT_NUMBER | Traits.NOT_WHOLE | Traits.PAST_LONG | lossy | refusedMarks(implied);
            case DOUBLE, DECIMAL -> Traits.NOT_NUMBER | lossy | refusedMarks(implied);
            case DATE, TIMESTAMP, TIMESTAMPTZ ->
                Traits.NOT_TIME | Traits.SHORT_YEAR | lossy | (reading.refused(implied) & Traits.ORDERS);
            case OTHER -> Traits.OTHER;
        };
    }

    /** Whether cells with these traits have the same fate under both plans. */
    boolean agreesWith(Plan other, Findings findings) {
        return type.equals(other.type) && agreesWith(other, findings, true) && agreesWith(other, findings, false);
    }

    private boolean agreesWith(Plan other, Findings findings, boolean implied) {
        int differences = (refused(implied) ^ other.refused(implied))
                | (reading.swapped(implied) ^ other.reading.swapped(implied));
        return !findings.of(implied).has(differences);
    }

    private int refusedMarks(boolean implied) {
        return reading.refused(implied) & ~Traits.ORDERS;
    }

    private int lossy() {
        return switch (type.kind()) {
            case DOUBLE -> Traits.CODE | Traits.PAST_DOUBLE;
            case DATE -> Traits.TIMESTAMP | Traits.TIMESTAMPTZ;
            case TIMESTAMP -> Traits.TIMESTAMPTZ | Traits.PAST_MICROSECONDS;
            case TIMESTAMPTZ -> Traits.DATE | Traits.TIMESTAMP | Traits.PAST_MICROSECONDS;
            default -> Traits.CODE;
        };
    }
}
