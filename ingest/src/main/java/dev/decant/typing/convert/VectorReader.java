package dev.decant.typing.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.Place;
import dev.decant.flow.TypedRows.TypedColumn;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnVector;
import dev.decant.typing.infer.ColumnOptions;
import dev.decant.typing.infer.ColumnPlan;
import dev.decant.typing.infer.ValueStats;
import dev.decant.typing.scan.CellFlags;
import dev.decant.typing.scan.VectorFlags;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column that came with a type. Where the plan has that type, or one that plain arithmetic leads to, the whole
 * vector is taken at once. Otherwise its values go through the {@link CellReader} like any others.
 */
public final class VectorReader {
    private final CellReader cells;
    private final ColumnOptions options;
    private final CellReader.Misfits misfits;
    private final ColumnVector remaining = new ColumnVector();

    /** A column's surroundings, for which the cell reader has {@link CellReader#begin begun}. */
    public record Task(
            @Nullable ColumnPlan plan,
            boolean given,
            long ruledOut,
            long exemplified,
            ValueStats stats,
            ColumnVector target) {}

    public VectorReader(CellReader cells, ColumnOptions options, CellReader.Misfits misfits) {
        this.cells = cells;
        this.options = options;
        this.misfits = misfits;
    }

    public void read(TypedColumn column, boolean @Nullable [] skipped, Task task) {
        if (task.plan() != null) {
            column.respell(task.plan().type(), task.given() && !task.plan().declared());
        }
        ColumnType type = column.type();
        if (type == null) {
            // A struct, whose members are columns of their own.
            task.stats().flags |= CellFlags.OBJECT;
            return;
        }
        ColumnVector source = skipped == null && !options.hasNulls() ? column.vector() : withoutNulls(column, skipped);
        int count = source.rows() - source.nullCount();
        if (count == 0) {
            task.target().copy(source);
            return;
        }
        if (type.kind() == Kind.TEXT && !isSurelyText(column, task)) {
            readEach(column, source, task);
            refuseNullWords(column, source, task);
            return;
        }
        VectorFlags found = VectorFlags.of(type, column.isNested(), source);
        note(column, type, count, found, task);
        ColumnPlan plan = task.plan();
        long refused = plan == null || plan.type().equals(type) ? 0 : found.flags() & plan.refused(true);
        if (refused != 0 && !task.given()) {
            // One misfit is enough to have the rows converted again.
            misfits.add(found.row(), refused, "");
        } else if (plan == null
                ? type.kind() == Kind.DECIMAL
                : refused != 0 || !convert(source, type, found, plan, task)) {
            readEach(column, source, task);
        }
        // The type tells what each value is, whatever the cell reader has made of its spelling.
        task.stats().recount(found.flags(), count);
    }

    /** Whether no string could still change the type, nor call for a warning. */
    private static boolean isSurelyText(TypedColumn column, Task task) {
        ColumnPlan plan = task.plan();
        if (column.isExact()) {
            return plan == null || plan.type().kind() == Kind.TEXT;
        }
        return plan != null
                && plan.type().kind() == Kind.TEXT
                && (task.given()
                        || (CellFlags.any(task.ruledOut(), CellFlags.TIME)
                                && (task.exemplified() & CellFlags.OTHER) == CellFlags.OTHER));
    }

    /** A database has nulls of its own, so its NaN and its empty text are values, which the table's type cannot hold. */
    private void refuseNullWords(TypedColumn column, ColumnVector source, Task task) {
        ColumnPlan plan = task.plan();
        for (int row = 0; column.isExact() && plan != null && !plan.declared() && row < source.rows(); row++) {
            if (!source.nulls()[row] && task.target().nulls()[row]) {
                misfits.add(row, CellFlags.OTHER, excerpt(column.value(row)));
            }
        }
    }

    private ColumnVector withoutNulls(TypedColumn column, boolean @Nullable [] skipped) {
        remaining.reset(column.vector().type(), column.vector().rows());
        remaining.copy(column.vector());
        for (int row = 0; row < remaining.rows(); row++) {
            if (!remaining.nulls()[row] && ((skipped != null && skipped[row]) || isNullWord(column, row))) {
                remaining.setNull(row);
            }
        }
        options.dropNullNumbers(remaining, 0, remaining.rows());
        return remaining;
    }

    private boolean isNullWord(TypedColumn column, int row) {
        ColumnVector vector = column.vector();
        boolean goesByValue =
                vector.type().kind() == Kind.DOUBLE && Double.isFinite(Double.longBitsToDouble(vector.values()[row]));
        return options.hasNulls() && !goesByValue && options.isNull(column.value(row));
    }

    private static void note(TypedColumn column, ColumnType type, int count, VectorFlags found, Task task) {
        ValueStats stats = task.stats();
        long fresh = found.flags() & ~task.exemplified();
        if (fresh != 0) {
            stats.addExample(
                    fresh, new ValueStats.Example(excerpt(column.value(found.row())), found.row(), Place.NOWHERE));
        }
        stats.flags |= found.flags();
        stats.whole = found.whole();
        stats.typed = true;
        if (type.kind() == Kind.DECIMAL || type.isImported()) {
            stats.addCarried(type, count);
        }
    }

    /** Says whether it could. */
    private static boolean convert(
            ColumnVector source, ColumnType type, VectorFlags found, ColumnPlan plan, Task task) {
        Kind from = type.kind();
        Kind to = plan.type().kind();
        boolean same = type.equals(plan.type())
                || (type.isTemporal() && plan.type().isTemporal() && from != Kind.DATE && to != Kind.DATE);
        boolean toDouble = from == Kind.BIGINT && to == Kind.DOUBLE;
        boolean toInteger = from == Kind.DOUBLE && to == Kind.BIGINT && found.isSmall();
        if (!same && !toDouble && !toInteger) {
            return false;
        }
        task.target().copy(source);
        long[] values = task.target().values();
        for (int row = 0; !same && row < source.rows(); row++) {
            values[row] = toDouble
                    ? Double.doubleToRawLongBits((double) values[row])
                    : (long) Double.longBitsToDouble(values[row]);
        }
        return true;
    }

    private void readEach(TypedColumn column, ColumnVector source, Task task) {
        boolean doubles = source.type().kind() == Kind.DOUBLE;
        boolean texts = source.type().kind() == Kind.TEXT && !column.isNested();
        long[] values = source.values();
        for (int row = 0; row < source.rows(); row++) {
            if (source.nulls()[row]) {
                task.target().setNull(row);
            } else if (doubles && !Double.isFinite(Double.longBitsToDouble(values[row]))) {
                readNonFinite(row, column.value(row), task);
            } else if (!texts || row == 0 || values[row] != values[row - 1] || !repeats(row, source)) {
                cells.read(row, column.value(row));
            }
        }
    }

    private boolean repeats(int row, ColumnVector source) {
        return !source.nulls()[row - 1] && cells.repeatLast(row);
    }

    /** The cell reader would take the name of such a number for a word. */
    private void readNonFinite(int row, Value name, Task task) {
        ColumnVector target = task.target();
        Kind kind = target.type().kind();
        if (kind == Kind.TEXT || kind == Kind.JSON) {
            byte[] text = (kind == Kind.JSON ? name.toJson() : name.toString()).getBytes(UTF_8);
            target.values()[row] = target.store(text, 0, text.length);
        } else {
            target.setNull(row);
            misfits.add(row, CellFlags.OTHER, name.toString());
        }
    }

    private static String excerpt(Value value) {
        return ValueStats.excerpt(value instanceof JsonString text ? text.toString() : value.toJson());
    }
}
