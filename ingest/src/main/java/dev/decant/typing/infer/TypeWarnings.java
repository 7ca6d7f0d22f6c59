package dev.decant.typing.infer;

import dev.decant.report.Reporter;
import dev.decant.schema.ColumnType;
import dev.decant.typing.scan.Amount;
import dev.decant.typing.scan.CellFlags;
import java.util.regex.Pattern;

/** Tells the user of columns that stay text though they look like something else, and of digits that were cut. */
public final class TypeWarnings {
    /** A column is spoilt by a few values if it has this many good ones for each, or if they are no more than this. */
    private static final int FEW = 4;

    /** Excel counts the days from 1954 to 2064 with these numbers. */
    private static final Pattern SERIAL = Pattern.compile("[2-5]\\d{4}(?:[.,]\\d+)?");

    private static final Pattern DURATION = Pattern.compile("\\s*[-+]?\\d+:\\d[\\d:.,]*\\s*");
    private static final int SERIAL_DIGITS = 5;
    private static final Pattern DATE_NAME =
            Pattern.compile("(?:^|_)(?:date|fecha|datum)(?!.*_(?:id|key|sk)$)|(?<!candi|up|man|vali)date$");

    private TypeWarnings() {}

    /** The warning about a single word that keeps a column text goes to {@code strays}. */
    public static void report(
            ColumnSpec spec,
            ColumnStats columnStats,
            ColumnPlan plan,
            TypeInference inference,
            Reporter reporter,
            Reporter strays) {
        ValueStats all = columnStats.all();
        if (spec.declared() != null) {
            long cut = plan.type().equals(ColumnType.DOUBLE) ? CellFlags.PAST_DOUBLE : CellFlags.PAST_MICROSECONDS;
            if (all.has(cut)) {
                ValueStats.Example example = all.example(cut);
                reporter.warn(
                        example.place(),
                        "column " + spec.name() + " is declared " + plan.type()
                                + ", which does not hold every digit of '" + example.text() + "'",
                        "leave its type undeclared to keep them");
            }
        } else if (plan.type().isNumber() && all.has(CellFlags.UNEVENLY_PADDED) && !all.has(CellFlags.DOTTED_CODES)) {
            ValueStats.Example example = all.example(CellFlags.UNEVENLY_PADDED);
            reporter.warn(
                    example.place(),
                    "column " + spec.name() + " is read as numbers, though '" + example.text() + "' "
                            + MismatchReason.PADDED,
                    "say which with --types " + spec.name() + "=text or --types " + spec.name() + "=" + plan.type());
        } else if (spec.given() == null && plan.type().equals(ColumnType.TEXT)) {
            reportText(
                    spec,
                    columnStats,
                    all,
                    TypeInference.strict(inference.read(spec, columnStats), columnStats),
                    reporter,
                    strays);
        } else if (spec.given() == null && plan.type().isNumber() && all.whole == SERIAL_DIGITS) {
            ValueStats.Example example = all.example(CellFlags.NUMBER);
            if (DATE_NAME.matcher(spec.name()).find()
                    && SERIAL.matcher(example.text()).matches()) {
                reporter.warn(
                        example.place(),
                        "column " + spec.name() + " is read as numbers, though '" + example.text()
                                + "' could be a date as Excel counts them",
                        "say which with --date-format " + spec.name() + "=excel or --types " + spec.name() + "="
                                + plan.type());
            }
        }
    }

    private static void reportText(
            ColumnSpec spec,
            ColumnStats columnStats,
            ValueStats all,
            Reading reading,
            Reporter reporter,
            Reporter strays) {
        boolean times = all.times > 0 && all.times >= all.numbers;
        long good = Math.max(all.times, all.numbers);
        long spoilers = all.values - good;
        long flag = times ? CellFlags.NOT_TIME : CellFlags.NOT_NUMBER;
        ValueStats.Example spoiler = all.example(flag);
        long others = spoilers - all.placeholders;
        boolean few = good > 0 && (others * FEW <= good || (others <= FEW && others <= good));
        boolean amounts = !times && all.untyped && Amount.likelyIn(spoiler.text()) != null;
        long codes = TypeInference.codes(spec, columnStats);
        // Text is what is wanted for these.
        long plainCodes = CellFlags.CODE | CellFlags.DOTTED_QUAD | (codes & ~CellFlags.PADDED);
        boolean clocks = times && !all.has(CellFlags.DATES);
        boolean durations = clocks && DURATION.matcher(spoiler.text()).matches();
        if ((!few && !amounts) || durations || (!times && all.has(plainCodes))) {
            return;
        }
        ColumnType candidate = TypeInference.candidate(columnStats, reading);
        if (spoilers > 0) {
            ColumnType likely = clocks ? ColumnType.TIME : times ? ColumnType.DATE : ColumnType.DOUBLE;
            MismatchReason mismatch = MismatchReason.to(spoiler.text(), flag, spec, likely, reading);
            String count = spoilers == 1 || amounts
                    ? ""
                    : ", nor are " + (spoilers - 1) + " more of its " + all.values + " values";
            warn(
                    spec,
                    spoiler,
                    new MismatchReason(mismatch.reason() + count, mismatch.remedy()),
                    spoilers == 1 && !amounts ? strays : reporter);
        } else if (candidate == null) {
            String remedy = "round them with --types " + spec.name() + "=double, or keep them with --types "
                    + spec.name() + "=text";
            warn(
                    spec,
                    all.example(CellFlags.PAST_DOUBLE),
                    new MismatchReason("is among numbers with more digits than any type holds", remedy),
                    reporter);
        } else {
            reportReading(spec, columnStats, new ColumnPlan(candidate, reading, false, codes), reporter);
        }
    }

    private static void reportReading(ColumnSpec spec, ColumnStats columnStats, ColumnPlan plan, Reporter reporter) {
        boolean implied = columnStats.implied().has(plan.refused(true));
        long refused = columnStats.of(implied).flags & plan.refused(implied);
        long first = CellFlags.any(refused, CellFlags.SHORT_YEAR) ? CellFlags.SHORT_YEAR : refused;
        if (first != 0) {
            ValueStats.Example example = first == CellFlags.PADDED
                    ? columnStats.all().example(CellFlags.DOTTED_CODES)
                    : columnStats.of(implied).example(first & ~CellFlags.PADDED);
            MismatchReason mismatch = MismatchReason.to(example.text(), first, spec, plan.type(), plan.reading());
            if (plan.type().equals(ColumnType.TIMESTAMPTZ) && CellFlags.any(first, CellFlags.TIMESTAMP)) {
                // The odd one out may be either.
                ValueStats.Example other = columnStats.all().example(CellFlags.TIMESTAMPTZ);
                mismatch = new MismatchReason(
                        "has no offset from UTC, unlike '" + other.text() + "' at " + other.place(), mismatch.remedy());
            }
            warn(spec, example, mismatch, reporter);
        }
    }

    private static void warn(ColumnSpec spec, ValueStats.Example example, MismatchReason mismatch, Reporter reporter) {
        reporter.unsettled(spec.name());
        reporter.warn(
                example.place(),
                "column " + spec.name() + " stays text, because '" + example.text() + "' " + mismatch.reason(),
                mismatch.remedy());
    }
}
