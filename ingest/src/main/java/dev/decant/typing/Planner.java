package dev.decant.typing;

import dev.decant.schema.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses each column's type and reading: the rules of typing, in one place. */
final class Planner {
    /** Decimals that take over from stored doubles leave this much room on either side of the point. */
    private static final int ROOM_FOR_DOUBLES = 19;

    private static final int LONE_MARK_SCALE = 3;
    private static final int LONE_MARK_WHOLE = 6;

    /** What the columns of numbers and of dates show together, for those that leave their reading open. */
    private final Findings neighbours = new Findings();

    Planner(Iterable<Findings> columns) {
        for (Findings column : columns) {
            int telling = (Traits.any(column.traits(), Traits.NOT_NUMBER | Traits.CODE) ? 0 : Traits.MARKS)
                    | (Traits.any(column.traits(), Traits.NOT_TIME) ? 0 : Traits.ORDERS);
            neighbours.implied().traits |= column.implied().traits & telling;
            neighbours.open().traits |= column.open().traits & telling;
        }
    }

    /** Whether a column has values that neither its own cells nor the rule tell how to read. */
    static boolean needsNeighbours(Rule rule, Findings findings) {
        Reading own = new Planner(List.of()).read(rule, findings, Choice.OPEN);
        ColumnType given = rule.given();
        int traits = findings.traits();
        boolean numbers = given != null ? given.isNumber() : !Traits.any(traits, Traits.NOT_NUMBER | Traits.CODE);
        boolean times = given != null ? given.isTemporal() : !Traits.any(traits, Traits.NOT_TIME);
        int doubtful = (numbers ? Traits.EITHER_MARK : 0) | (times ? Traits.EITHER_ORDER : 0);
        return findings.implied().has(own.refused(true) & doubtful)
                || findings.open().has(own.refused(false) & doubtful);
    }

    Plan plan(Rule rule, Findings findings) {
        Reading reading = read(rule, findings);
        ColumnType given = rule.given();
        if (rule.declared() != null) {
            return new Plan(rule.declared(), reading, true);
        }
        if (given != null) {
            return new Plan(widen(given, rule, findings, reading), reading, false);
        }
        Evidence all = findings.all();
        if (all.carried != null && all.carried.kind() == ColumnType.Kind.OTHER && all.carriedValues == all.values) {
            return new Plan(all.carried, Reading.OPEN, false);
        }
        if (all.has(Traits.NESTED)) {
            return new Plan(ColumnType.JSON, Reading.OPEN, false);
        }
        ColumnType type = candidate(findings, reading);
        Plan plan = type == null ? Plan.TEXT : new Plan(type, strict(reading, findings), false);
        boolean spoilt =
                findings.implied().has(plan.refused(true)) || findings.open().has(plan.refused(false));
        return spoilt ? Plan.TEXT : plan;
    }

    /** Where values contradict each other, takes a side, so that those of the other are refused. */
    static Reading strict(Reading reading, Findings findings) {
        return new Reading(
                reading.impliedMark().or(side(findings.implied().traits, Traits.POINT_ONLY | Traits.COMMA_ONLY)),
                reading.openMark().or(side(findings.open().traits, Traits.POINT_ONLY | Traits.COMMA_ONLY)),
                reading.order().or(side(findings.traits(), Traits.DAY_FIRST_ONLY | Traits.MONTH_FIRST_ONLY)));
    }

    private static Choice side(int traits, int both) {
        return (traits & both) == both ? Choice.FIRST : Choice.OPEN;
    }

    /** The type that a free column would have but for doubts about its reading, if all its values are of a family. */
    static @Nullable ColumnType candidate(Findings findings, Reading reading) {
        int traits = findings.traits();
        if (!Traits.any(traits, Traits.FAMILIES)) {
            return null;
        } else if (!Traits.any(traits, Traits.NOT_TIME)) {
            return time(traits);
        } else if (!Traits.any(traits, Traits.NOT_NUMBER)) {
            ColumnType carried = findings.all().carried;
            ColumnType decimal = carried == null ? null : number(carried, Traits.FRACTIONAL, findings, reading);
            return decimal != null ? decimal : number(ColumnType.BIGINT, Traits.FRACTIONAL, findings, reading);
        }
        return Traits.any(traits, Traits.NOT_BOOLEAN) ? null : ColumnType.BOOLEAN;
    }

    Reading read(Rule rule, Findings findings) {
        return read(rule, findings, Choice.FIRST);
    }

    private Reading read(Rule rule, Findings findings, Choice impliedMark) {
        Reading given = rule.reading();
        Choice order = given.order()
                .or(choose(
                        findings.traits(),
                        neighbours.traits(),
                        Traits.ORDERS,
                        Traits.DAY_FIRST_ONLY,
                        Traits.MONTH_FIRST_ONLY,
                        Choice.OPEN));
        return new Reading(
                given.impliedMark().or(mark(findings, true, impliedMark)),
                given.openMark().or(mark(findings, false, given.impliedMark())),
                order);
    }

    private Choice mark(Findings findings, boolean implied, Choice fallback) {
        return choose(
                findings.of(implied).traits,
                neighbours.of(implied).traits,
                Traits.MARKS,
                Traits.POINT_ONLY,
                Traits.COMMA_ONLY,
                fallback);
    }

    /** A column whose values contradict each other stays open, and so does one with none that depends on the choice. */
    private static Choice choose(int own, int others, int dependent, int firstOnly, int secondOnly, Choice fallback) {
        if (Traits.any(own, firstOnly | secondOnly) || !Traits.any(own, dependent)) {
            return Choice.by(own, firstOnly, secondOnly);
        }
        return Choice.by(others, firstOnly, secondOnly).or(fallback);
    }

    private static ColumnType widen(ColumnType given, Rule rule, Findings findings, Reading reading) {
        if (given.isNumber()) {
            ColumnType wider = number(given, Traits.NOT_WHOLE, findings, reading);
            return wider == null ? given : wider;
        } else if (rule.stored() == null) {
            return time(findings.traits());
        }
        boolean gainsTime = given.equals(ColumnType.DATE) && Traits.any(findings.traits(), Traits.TIMESTAMP);
        return gainsTime ? ColumnType.TIMESTAMP : given;
    }

    private static ColumnType time(int traits) {
        return Traits.any(traits, Traits.TIMESTAMPTZ)
                ? ColumnType.TIMESTAMPTZ
                : Traits.any(traits, Traits.TIMESTAMP) ? ColumnType.TIMESTAMP : ColumnType.DATE;
    }

    /**
     * The narrowest type from the given one up that holds every digit, or null if none does.
     *
     * @param beyondIntegers the trait that rules a bigint out
     */
    private static @Nullable ColumnType number(
            ColumnType least, int beyondIntegers, Findings findings, Reading reading) {
        Evidence all = findings.all();
        int loneMarks = (findings.implied().traits & ~reading.swapped(true) & ~reading.refused(true))
                | (findings.open().traits & ~reading.swapped(false) & ~reading.refused(false));
        boolean hasLoneFraction = Traits.any(loneMarks, Traits.EITHER_MARK);
        int scale = Math.max(all.scale, hasLoneFraction ? LONE_MARK_SCALE : 0);
        int whole = Math.max(all.whole, all.has(Traits.EITHER_MARK) ? LONE_MARK_WHOLE : 0);
        if (least.equals(ColumnType.BIGINT) && !hasLoneFraction && !all.has(beyondIntegers | Traits.PAST_LONG)) {
            return least;
        }
        if (least.kind() != ColumnType.Kind.DECIMAL && !all.has(Traits.PAST_DOUBLE)) {
            return ColumnType.DOUBLE;
        }
        if (least.kind() == ColumnType.Kind.DECIMAL
                && scale <= least.scale()
                && whole <= least.precision() - least.scale()) {
            return least;
        }
        int room = ColumnType.MAX_PRECISION - Math.max(whole, ROOM_FOR_DOUBLES);
        scale = Math.max(scale, least.equals(ColumnType.DOUBLE) ? room : least.scale());
        return whole + scale <= ColumnType.MAX_PRECISION ? ColumnType.decimal(ColumnType.MAX_PRECISION, scale) : null;
    }
}
