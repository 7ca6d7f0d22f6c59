package dev.decant.typing;

import dev.decant.flow.Fault;
import dev.decant.flow.Records;
import dev.decant.flow.TextRows;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import dev.decant.typing.convert.CellReader;
import dev.decant.typing.convert.Cells;
import dev.decant.typing.convert.NestedMisfits;
import dev.decant.typing.convert.NestedReader;
import dev.decant.typing.convert.VectorReader;
import dev.decant.typing.infer.ColumnPlan;
import dev.decant.typing.infer.ColumnSpec;
import dev.decant.typing.infer.ColumnStats;
import dev.decant.typing.infer.TypeMismatch;
import dev.decant.typing.infer.ValueStats;
import dev.decant.typing.layout.Slot;
import dev.decant.typing.scan.CellFlags;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types a slice, column by column. Given types and keys go first, so that a bad row has no say in the others. */
final class SliceTyper {
    private record Misfit(int row, long refused, String text) {}

    private final Typer typer;
    private final List<String> key;
    private final List<Misfit> misfits = new ArrayList<>();
    private final CellReader reader;
    private final VectorReader vectorReader;
    private @Nullable NestedReader nestedReader;
    private final ColumnVector unused = new ColumnVector();
    private final boolean[] bad = new boolean[Slice.MOST_ROWS];
    private final boolean[] noneBad = new boolean[Slice.MOST_ROWS];
    private Slice slice = new Slice(new RowBatch(), new int[0], List.of());
    private byte[] text = new byte[0];
    private @Nullable Value[] shaped = new Value[0];
    private Tape tape = Tape.EMPTY;
    private boolean implied;
    private int rows;
    private int badCount;

    SliceTyper(Typer typer, List<String> key) {
        this.typer = typer;
        this.key = key;
        CellReader.Misfits collector = (row, refused, cell) -> misfits.add(new Misfit(row, refused, cell));
        this.reader = new CellReader(typer.config.options(), collector);
        this.vectorReader = new VectorReader(reader, typer.config.options(), collector);
    }

    void begin(Records records) {
        text = records instanceof TextRows textRows ? textRows.data() : text;
        tape = records.tape();
        implied = records.impliesDecimalPoint();
    }

    /** Leaves a row out of the next slice. */
    void skip(int row) {
        bad[row] = true;
        badCount++;
    }

    /**
     * Fills a slice.
     *
     * @param rowValues what a program made for each row, if one did
     */
    void type(Slice next, List<Cells> columns, @Nullable Value[] rowValues) {
        slice = next;
        shaped = rowValues;
        rows = next.rows().rows();
        guessPlans(columns);
        @Nullable ValueStats[] found = new ValueStats[columns.size()];
        for (int index = 0; index < found.length; index++) {
            Slot slot = slotOf(columns.get(index));
            if (slot != null && slot.kept && slot.spec.given() != null) {
                found[index] = convert(columns.get(index), slot, noneBad);
            }
        }
        boolean[] present = new boolean[found.length];
        for (int index = 0; index < found.length; index++) {
            Cells cells = columns.get(index);
            present[index] =
                    badCount == 0 || isInGoodRow(cells) || found[index] != null || !cells.field.children.isEmpty();
            if (found[index] == null && isKey(slotOf(cells))) {
                found[index] = convert(cells, slotOf(cells), bad);
            }
        }
        key.forEach(this::checkKey);
        for (int index = 0; index < found.length; index++) {
            Cells cells = columns.get(index);
            ValueStats stats = found[index] != null ? found[index] : convert(cells, slotOf(cells), bad);
            if (present[index]) {
                next.fields.add(new Slice.FieldStats(cells.field, stats));
            }
        }
        if (badCount > 0) {
            next.rows().remove(bad);
            next.badRows().sort(Comparator.comparingInt(Slice.BadRow::record));
            Arrays.fill(bad, false);
            badCount = 0;
        }
    }

    private @Nullable Slot slotOf(Cells cells) {
        return cells.hasValues ? typer.slotOf(cells.field) : null;
    }

    private boolean isKey(@Nullable Slot slot) {
        return !key.isEmpty()
                && slot != null
                && slot.kept
                && key.stream().anyMatch(column -> typer.slotOf(column) == slot.index);
    }

    private void guessPlans(List<Cells> columns) {
        Map<Slot, ColumnStats> firstSight = new HashMap<>();
        for (Cells cells : columns) {
            Slot slot = slotOf(cells);
            if (slot != null && slot.kept && slot.plan == null) {
                ColumnStats columnStats = new ColumnStats();
                columnStats.of(implied).add(read(cells, slot, null, unusedVector(), noneBad));
                if (columnStats.flags() != 0) {
                    firstSight.put(slot, columnStats);
                }
            }
        }
        if (!firstSight.isEmpty()) {
            typer.guessPlans(firstSight);
        }
    }

    private ValueStats convert(Cells cells, @Nullable Slot slot, boolean[] skipped) {
        ColumnPlan plan = slot == null || !slot.kept ? null : slot.plan;
        if (slot == null || plan == null) {
            boolean ignored = slot != null && !slot.kept && !typer.scansAll() && cells.untyped;
            return ignored ? new ValueStats() : read(cells, slot, null, unusedVector(), skipped);
        }
        // Two fields in one slot have names that collide.
        slice.misguessed |= slice.rows().vector(slot.index) != null;
        ValueStats stats = read(cells, slot, plan, slice.rows().add(slot.index, plan.type()), skipped);
        if (plan.type().isNested()) {
            NestedMisfits inner = nestedReader().misfits();
            slice.misguessed |= inner.isMisguessed();
            inner.badRows()
                    .forEach(row ->
                            reject(row.row(), row.fault(), row.isCertain() ? Slice.Cause.TYPE : Slice.Cause.GUESS));
        } else if (slot.spec.given() == null) {
            slice.misguessed |= !misfits.isEmpty();
        } else {
            for (Misfit misfit : misfits) {
                TypeMismatch mismatch = new TypeMismatch(slot.spec, plan, misfit.refused());
                reject(
                        misfit.row(),
                        mismatch.fault(misfit.text()),
                        mismatch.isCertain() ? Slice.Cause.TYPE : Slice.Cause.GUESS);
            }
        }
        misfits.clear();
        return stats;
    }

    private ValueStats read(
            Cells cells, @Nullable Slot slot, @Nullable ColumnPlan plan, ColumnVector vector, boolean[] skipped) {
        long[] entries = cells.entries(badCount > 0 ? rows : 0);
        for (int row = 0; badCount > 0 && row < rows; row++) {
            entries[row] = skipped[row] ? Cells.ABSENT : entries[row];
        }
        ValueStats known = cells.field.columnStats.of(implied);
        ValueStats stats;
        if (slot != null && plan != null && plan.type().isNested()) {
            stats = nestedReader().read(cells, slot.spec, plan, known, badCount > 0 ? skipped : null, text, vector);
        } else {
            stats = readFlat(cells, slot, plan, vector, skipped);
            if (slot != null && slot.kept && stats.has(CellFlags.ARRAY)) {
                nestedReader().survey(cells, rows, slot.spec, known, badCount > 0 ? skipped : null, stats);
            }
        }
        if (cells.typed != null && cells.typed.isExact()) {
            stats.markExact(cells.typed.vector().type());
        }
        return stats;
    }

    private NestedReader nestedReader() {
        nestedReader = nestedReader != null ? nestedReader : new NestedReader(typer.config.options());
        nestedReader.begin(tape, implied);
        return nestedReader;
    }

    private ValueStats readFlat(
            Cells cells, @Nullable Slot slot, @Nullable ColumnPlan plan, ColumnVector vector, boolean[] skipped) {
        ColumnSpec spec = slot == null ? ColumnSpec.NONE : slot.spec;
        long ruledOut = slot == null ? 0 : slot.ruledOut;
        long exemplified = cells.field.columnStats.of(implied).flags;
        ValueStats stats = reader.begin(spec, plan, implied, ruledOut, exemplified, vector);
        if (cells.typed != null) {
            vectorReader.read(
                    cells.typed,
                    badCount > 0 ? skipped : null,
                    new VectorReader.Task(plan, spec.given() != null, ruledOut, exemplified, stats, vector));
            return stats;
        }
        if (cells.untyped) {
            reader.readUntyped(cells, text);
        } else {
            reader.read(cells, tape);
        }
        return stats;
    }

    private boolean isInGoodRow(Cells cells) {
        long[] entries = cells.entries(rows);
        return cells.untyped
                || cells.typed != null
                || !cells.field.wanted
                || IntStream.range(0, rows).anyMatch(row -> entries[row] != Cells.ABSENT && !bad[row]);
    }

    private void checkKey(String column) {
        int slot = typer.slotOf(column);
        ColumnVector vector = slot < 0 ? null : slice.rows().vector(slot);
        if (vector != null && vector.nullCount() == 0) {
            return;
        }
        Fault fault = Fault.badRow("the key " + column + " is null", "choose a --key that every row has");
        for (int row = 0; row < rows; row++) {
            if (vector == null || vector.nulls()[row]) {
                reject(row, fault, Slice.Cause.GUESS);
            }
        }
    }

    private void reject(int row, Fault fault, Slice.Cause cause) {
        if (!bad[row]) {
            bad[row] = true;
            badCount++;
            slice.badRows().add(new Slice.BadRow(slice.recordOf(row), shaped[row], fault, cause));
        }
    }

    private ColumnVector unusedVector() {
        unused.reset(ColumnType.TEXT, rows);
        return unused;
    }
}
