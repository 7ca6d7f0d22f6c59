package dev.decant.typing;

import dev.decant.schema.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that all the evidence so far calls for, with a plan for each. */
final class Layout {
    /** A column with all that is known of it. */
    record Entry(Target target, Findings findings, Plan plan) {
        Column column() {
            Column stored = target.stored();
            Rule rule = target.rule();
            boolean filled = rule.given() != null || Traits.any(findings.traits(), ~(Traits.BLANK | Traits.NULL_WORD));
            String source = stored != null
                    ? stored.source()
                    : target.fields().isEmpty()
                            ? target.identity().spellings().get(0)
                            : target.fields().get(0).source;
            Column column = new Column(target.name(), plan.type(), source, remembered(), filled);
            return stored != null && stored.isAbsent() && target.fields().isEmpty() ? column.untilSeen() : column;
        }

        /** Whether it has had no value, not even in a bad row, which would lead a new guess astray once more. */
        boolean isUntried() {
            return findings.traits() == 0 && target.fields().stream().noneMatch(Field::isTried);
        }

        private String remembered() {
            Reading reading = plan.reading();
            return plan.type().isNumber()
                    ? new Reading(reading.impliedMark(), reading.openMark(), Choice.OPEN).remembered()
                    : plan.type().isTemporal()
                            ? new Reading(Choice.OPEN, Choice.OPEN, reading.order()).remembered()
                            : "";
        }
    }

    final Planner planner;

    /** Every column of the inputs in its order, kept or not. */
    final List<Entry> entries = new ArrayList<>();

    /** Whether the columns that are not kept must be scanned all the same, since they could settle a reading. */
    final boolean scansAll;

    private final Map<String, Entry> bySource = new HashMap<>();
    private final Set<String> sources = new HashSet<>();
    private final Set<String> wholeSources = new HashSet<>();
    private final List<Field> fields = new ArrayList<>();

    Layout(Field root, Naming naming) {
        List<Field> columns = new ArrayList<>();
        collect(root, columns);
        List<Target> targets = naming.targets(columns);
        List<Findings> findings = targets.stream().map(Target::findings).toList();
        planner = new Planner(findings);
        for (int index = 0; index < targets.size(); index++) {
            Target target = targets.get(index);
            Entry entry = new Entry(target, findings.get(index), planner.plan(target.rule(), findings.get(index)));
            entries.add(entry);
            target.fields().forEach(field -> bySource.put(field.source, entry));
        }
        scansAll = (entries.stream().anyMatch(entry -> !entry.target().kept())
                        || fields.stream().anyMatch(field -> !field.wanted))
                && entries.stream()
                        .anyMatch(entry -> entry.target().kept()
                                && Planner.needsNeighbours(entry.target().rule(), entry.findings()));
    }

    private void collect(Field parent, List<Field> columns) {
        List<Field> children = new ArrayList<>(parent.seenChildren);
        children.sort(Comparator.comparing(Field::isTag));
        for (Field field : children) {
            fields.add(field);
            sources.add(field.source);
            if (field.isColumn()) {
                columns.add(field);
            }
            if (field.isWholeByEvidence()) {
                wholeSources.add(field.source);
            } else {
                collect(field, columns);
            }
        }
    }

    @Nullable
    Entry entryOf(String source) {
        return bySource.get(source);
    }

    boolean knows(String source) {
        return sources.contains(source);
    }

    boolean isWhole(String source) {
        return wholeSources.contains(source);
    }

    /** Whether the values have gone where this layout wants them, in the form that it wants. */
    boolean matchesGuess() {
        return fields.stream().allMatch(field -> matches(field.source, Conversion.of(field)));
    }

    /** The same for one field, which may be another pass's. */
    boolean matches(String source, Conversion done) {
        Entry entry = entryOf(source);
        if (done.whole() != null && done.whole() != isWhole(source)) {
            return false;
        } else if (done.kept() == null) {
            return true;
        } else if (entry == null || !entry.target().kept()) {
            return !done.kept();
        }
        Plan plan = done.plan();
        return done.kept()
                && done.rule().equals(entry.target().rule().signature())
                && (plan == null || plan.agreesWith(entry.plan(), entry.findings()));
    }
}
