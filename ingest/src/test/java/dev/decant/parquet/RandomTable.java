package dev.decant.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import dev.decant.schema.ValueTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Columns of every type, each with its own cardinality, runs and nulls. Slot 0 numbers the rows. */
final class RandomTable {
    static final List<ColumnType> TYPES = List.of(
            ColumnType.BOOLEAN,
            ColumnType.BIGINT,
            ColumnType.DOUBLE,
            ColumnType.decimal(9, 2),
            ColumnType.decimal(18, 3),
            ColumnType.decimal(38, 9),
            ColumnType.DATE,
            ColumnType.TIMESTAMP,
            ColumnType.TIMESTAMPTZ,
            ColumnType.TEXT,
            ColumnType.JSON);

    private static final double[] ODD_DOUBLES = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};
    private static final String[] PIECES = {"a", "b", "\0", "ñ", "€", "😀", "\u007f", "/..", "prefix of some length "};

    final List<Column> columns = new ArrayList<>(List.of(Column.of("id", ColumnType.BIGINT)));
    final List<Object[]> rows = new ArrayList<>();
    /** A worker, with a table of values for each slot. */
    private record Worker(EarlyEncoder encoder, Map<Integer, ValueTable> tables, Map<List<Object>, Character> codes) {
        Worker(PartWriter writer) {
            this(writer.newEncoder(), new HashMap<>(), new HashMap<>());
        }
    }

    private final Random random;

    RandomTable(Random random, int rowCount) {
        this.random = random;
        for (int row = 0; row < rowCount; row++) {
            rows.add(new Object[TYPES.size() + 1]);
            rows.get(row)[0] = (long) row;
        }
        for (ColumnType type : TYPES) {
            fill(columns.size(), type);
            columns.add(Column.of("c" + columns.size(), type));
        }
    }

    /**
     * Writes the rows in batches of any size, some of which lack the columns that they have no value in. A column is
     * coded, distinct or neither, and now and then another for one batch.
     */
    void writeTo(PartWriter writer) throws IOException {
        int largest = 1 + random.nextInt(3000);
        List<Worker> workers = List.of(new Worker(writer), new Worker(writer));
        int[] habits = random.ints(columns.size(), 0, 3).toArray();
        int from = 0;
        while (from < rows.size()) {
            List<Object[]> some = rows.subList(from, Math.min(rows.size(), from + random.nextInt(largest + 1)));
            Worker worker = workers.get(random.nextInt(workers.size()));
            RowBatch batch = worker.encoder().newBatch();
            batch.reset(some.size());
            for (int slot = 0; slot < columns.size(); slot++) {
                ColumnVector vector = batch.add(slot, columns.get(slot).type());
                for (int row = 0; row < some.size(); row++) {
                    Object value = some.get(row)[slot];
                    if (value == null) {
                        vector.setNull(row);
                    } else if (row > 0 && value.equals(some.get(row - 1)[slot]) && random.nextBoolean()) {
                        vector.values()[row] = vector.values()[row - 1];
                    } else {
                        vector.values()[row] = store(vector, value);
                    }
                }
                int form = random.nextInt(15) == 0 ? random.nextInt(3) : habits[slot];
                if (form == 1) {
                    vector.markDistinct();
                } else if (form == 2) {
                    code(vector, slot, some, worker);
                }
                if (vector.nullCount() == some.size() && random.nextInt(8) > 0) {
                    batch.clear(slot);
                }
            }
            writer.write(batch, worker.encoder().encode(batch));
            from += some.size();
        }
    }

    /** SQL that gives a column in the form that the rows hold it. */
    static String select(Column column) {
        String name = Sql.name(column.name());
        return switch (column.type().kind()) {
            case DATE -> name + " - DATE '1970-01-01'";
            case TIMESTAMP, TIMESTAMPTZ -> "epoch_us(" + name + ")";
            case JSON -> name + "::VARCHAR";
            default -> name;
        };
    }

    static Object[] read(ResultSet result) throws SQLException {
        Object[] row = new Object[result.getMetaData().getColumnCount()];
        for (int index = 0; index < row.length; index++) {
            row[index] = result.getObject(index + 1);
        }
        return row;
    }

    private void code(ColumnVector vector, int slot, List<Object[]> some, Worker worker) {
        if (random.nextInt(20) == 0) {
            worker.tables().remove(slot);
        }
        ValueTable table = worker.tables().computeIfAbsent(slot, unseen -> new ValueTable());
        char[] codes = new char[some.size()];
        for (int row = 0; row < codes.length; row++) {
            int at = row;
            Object value = some.get(row)[slot];
            codes[row] = value == null
                    ? ValueTable.NULL
                    : worker.codes().computeIfAbsent(List.of(table, value), unseen -> table.add(vector, at));
        }
        int nulls = vector.nullCount();
        vector.reset(vector.type(), codes.length);
        System.arraycopy(codes, 0, vector.codes(), 0, codes.length);
        vector.setTable(table.snapshot(), nulls);
    }

    private void fill(int slot, ColumnType type) {
        int distinct = new int[] {1, 2, 5, 300, 3000, Integer.MAX_VALUE}[random.nextInt(6)];
        double nulls = new double[] {0, 0, 0.01, 0.5, 1}[random.nextInt(5)];
        int run = new int[] {1, 1, 9, 200}[random.nextInt(4)];
        int firstRow = random.nextInt(4) == 0 ? random.nextInt(rows.size()) : 0;
        long seed = random.nextLong();
        Object value = null;
        for (int row = firstRow; row < rows.size(); row++) {
            if (random.nextInt(run) == 0) {
                Random source = new Random(seed + random.nextInt(distinct) * 0x9E3779B97F4A7C15L);
                value = random.nextDouble() < nulls ? null : draw(type, source);
            }
            rows.get(row)[slot] = value;
        }
    }

    private static Object draw(ColumnType type, Random source) {
        return switch (type.kind()) {
            case BOOLEAN -> source.nextBoolean();
            case DOUBLE -> source.nextInt(400) == 0 ? ODD_DOUBLES[source.nextInt(5)] : source.nextGaussian();
            case DECIMAL -> {
                BigInteger digits = new BigInteger(source.nextInt(type.precision() * 33 / 10), source);
                yield new BigDecimal(source.nextBoolean() ? digits : digits.negate(), type.scale());
            }
            case DATE -> source.nextLong(-40_000, 40_000);
            case TIMESTAMP, TIMESTAMPTZ -> source.nextLong(-4_000_000_000_000_000L, 4_000_000_000_000_000L);
            case TEXT -> {
                StringBuilder text = new StringBuilder();
                source.ints(source.nextInt(source.nextBoolean() ? 5 : 40), 0, PIECES.length)
                        .forEach(piece -> text.append(PIECES[piece]));
                yield text.toString();
            }
            case JSON -> "[" + source.nextLong() + "]";
            default -> source.nextLong() >> source.nextInt(64);
        };
    }

    private static long store(ColumnVector vector, Object value) {
        if (value instanceof String text) {
            byte[] bytes = text.getBytes(UTF_8);
            return vector.store(bytes, 0, bytes.length);
        } else if (value instanceof BigDecimal decimal && vector.type().isBytes()) {
            byte[] digits = decimal.unscaledValue().toByteArray();
            byte[] wide = new byte[16];
            Arrays.fill(wide, (byte) (decimal.signum() >> 1));
            System.arraycopy(digits, 0, wide, wide.length - digits.length, digits.length);
            return vector.store(wide, 0, wide.length);
        } else if (value instanceof BigDecimal decimal) {
            return decimal.unscaledValue().longValueExact();
        } else if (value instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return (Long) value;
    }
}
