package dev.decant.typing;

import dev.decant.report.Reporter;
import dev.decant.schema.ColumnType;

/** Tells the user of columns that stay text though they look like something else, and of digits that were cut. */
final class Doubts {
    /** A column is spoilt by a few values if it has this many good ones for each, or if they are no more than this. */
    private static final int FEW = 4;

    private Doubts() {}

    static void report(Rule rule, Findings findings, Plan plan, Planner planner, Reporter reporter) {
        Evidence all = findings.all();
        if (rule.declared() != null) {
            int cut = plan.type().equals(ColumnType.DOUBLE)
                    ? Traits.PAST_DOUBLE
                    : plan.type().isTemporal() ? Traits.PAST_MICROSECONDS : 0;
            if (all.has(cut)) {
                Evidence.Example example = all.example(cut);
                reporter.warn(
                        example.place(),
                        "column " + rule.name() + " is declared " + plan.type()
                                + ", which does not hold every digit of '" + example.text() + "'",
                        "leave its type undeclared to keep them");
            }
        } else if (rule.given() == null && plan.type().equals(ColumnType.TEXT)) {
            reportText(rule, findings, Planner.strict(planner.read(rule, findings), findings), reporter);
        }
    }

    private static void reportText(Rule rule, Findings findings, Reading reading, Reporter reporter) {
        Evidence all = findings.all();
        boolean times = all.times >= all.numbers;
        long good = Math.max(all.times, all.numbers);
        long spoilers = all.values - good;
        if (good == 0
                || (!times && all.has(Traits.CODE | Traits.DOTTED_QUAD))
                || (spoilers * FEW > good && (spoilers > FEW || spoilers > good))) {
            return;
        }
        ColumnType candidate = Planner.candidate(findings, reading);
        if (spoilers > 0) {
            int trait = times ? Traits.NOT_TIME : Traits.NOT_NUMBER;
            Objection objection = Objection.to(trait, rule, times ? ColumnType.DATE : ColumnType.DOUBLE, reading);
            String count =
                    spoilers == 1 ? "" : ", nor are " + (spoilers - 1) + " more of its " + all.values + " values";
            warn(rule, all.example(trait), new Objection(objection.reason() + count, objection.remedy()), reporter);
        } else if (candidate == null) {
            Objection objection = Objection.to(0, rule, ColumnType.decimal(ColumnType.MAX_PRECISION, 0), reading);
            warn(
                    rule,
                    all.example(Traits.PAST_DOUBLE),
                    new Objection("is among numbers with more digits than any type holds", objection.remedy()),
                    reporter);
        } else {
            Plan plan = new Plan(candidate, reading, false);
            boolean implied = findings.implied().has(plan.refused(true));
            int refused = findings.of(implied).traits & plan.refused(implied);
            int first = Traits.any(refused, Traits.SHORT_YEAR) ? Traits.SHORT_YEAR : refused;
            warn(rule, findings.of(implied).example(first), Objection.to(first, rule, candidate, reading), reporter);
        }
    }

    private static void warn(Rule rule, Evidence.Example example, Objection objection, Reporter reporter) {
        reporter.warn(
                example.place(),
                "column " + rule.name() + " stays text, because '" + example.text() + "' " + objection.reason(),
                objection.remedy());
    }
}
