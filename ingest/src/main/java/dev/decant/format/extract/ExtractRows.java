package dev.decant.format.extract;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.Fault;
import dev.decant.flow.Records;
import dev.decant.flow.TypedRows;
import dev.decant.format.parquet.VectorValues;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnVector;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ValueEncoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows of a database, as objects or as typed columns. It is filled again once it has been released. */
final class ExtractRows implements Chunk, TypedRows {
    /** So often are the columns judged again for whether they repeat their values. */
    private static final int FILLS_PER_JUDGEMENT = 64;

    byte[] bytes = {};
    int count;

    /** For each row, where its next value lies in the bytes. */
    final int[] positions;

    private final List<Values> columns = new ArrayList<>();
    private final List<String> names;
    private final Keys keys;
    private final Queue<ExtractRows> recycled;
    private final ColumnDecoder decoder = new ColumnDecoder();
    private final VectorValues cells = new VectorValues();
    private long fills;

    ExtractRows(List<ExtractColumn> described, Keys keys, int mostRows, Queue<ExtractRows> recycled) {
        this.names = described.stream().map(ExtractColumn::name).toList();
        this.keys = keys;
        this.positions = new int[mostRows];
        this.recycled = recycled;
        described.forEach(column -> columns.add(new Values(column)));
    }

    @Override
    public Records parse() {
        boolean judges = fills++ % FILLS_PER_JUDGEMENT == 0;
        for (Values column : columns) {
            column.starts = column.described.maySpellOtherwise() ? Arrays.copyOf(positions, count) : column.starts;
            decoder.decode(column.described, bytes, positions, count, column.vector);
            column.isDistinct = judges ? Repetition.isRare(column.vector) : column.isDistinct;
            if (column.isDistinct) {
                column.vector.markDistinct();
            }
        }
        return this;
    }

    @Override
    public void release() {
        recycled.add(this);
    }

    @Override
    public List<? extends TypedColumn> columns() {
        return columns;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public @Nullable Fault fault(int record) {
        return null;
    }

    @Override
    public Keys keys() {
        return keys;
    }

    private final class Values implements TypedColumn {
        private final ExtractColumn described;
        private final ColumnVector vector = new ColumnVector();
        private boolean isDistinct;

        /** Where each value lies, if they may have to be read again. */
        private int[] starts = {};

        Values(ExtractColumn described) {
            this.described = described;
        }

        @Override
        public String name() {
            return described.name();
        }

        @Override
        public ColumnType type() {
            return vector.type();
        }

        @Override
        public boolean isExact() {
            return !vector.type().equals(ColumnType.UNKNOWN);
        }

        @Override
        public void respell(ColumnType wanted, boolean isStored) {
            if (!described.maySpellOtherwise() || vector.type().equals(wanted)) {
                return;
            }
            boolean isTagged = described.wire().isTagged();
            int other = isTagged && wanted.kind() == Kind.TEXT ? firstThatIsNoText() : -1;
            if (other >= 0 && isStored) {
                throw DecantException.badData(
                        Place.NOWHERE,
                        "column " + name() + " is text in the table, and its value "
                                + value(other).toJson() + " is not text in SQLite",
                        "add --rebuild to keep each value as it is, or make them all text with --types " + name()
                                + "=text");
            }
            if (wanted.kind() == Kind.TEXT ? other < 0 : wanted.kind() == Kind.JSON && isTagged && isStored) {
                decoder.decode(
                        new ExtractColumn(name(), described.wire(), wanted), bytes, starts.clone(), count, vector);
            }
        }

        private int firstThatIsNoText() {
            return IntStream.range(0, count)
                    .filter(row -> !vector.nulls()[row] && bytes[starts[row] + Integer.BYTES] != ValueEncoding.TEXT_TAG)
                    .findFirst()
                    .orElse(-1);
        }

        @Override
        public ColumnVector vector() {
            return vector;
        }

        @Override
        public boolean isNested() {
            return vector.type().isNested();
        }

        @Override
        public Value value(int row) {
            return cells.inner(vector, row);
        }

        @Override
        public List<TypedColumn> members() {
            return List.of();
        }
    }
}
