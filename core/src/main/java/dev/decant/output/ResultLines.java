package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.decant.duckdb.SqlText;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import dev.decant.json.JsonWriter;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells batches of a query's rows as lines of CSV, TSV or JSON. Any number of threads may share it. */
final class ResultLines {

    private final List<ResultColumn> columns;
    /** Null for JSON. */
    private final @Nullable CellStyle style;
    /** What stands before each column, and after the last. */
    private final byte[][] joints;

    private final boolean[] bare;

    private ResultLines(List<ResultColumn> columns, @Nullable CellStyle style, List<String> joints) {
        this.columns = columns;
        this.style = style;
        this.joints = joints.stream().map(joint -> joint.getBytes(UTF_8)).toArray(byte[][]::new);

        this.bare = new boolean[columns.size()];
        columns.forEach(column -> bare[column.position() - 1] = column.isBareInJson());
    }

    static ResultLines delimited(List<ResultColumn> columns, CellStyle style) {
        List<String> joints = new ArrayList<>(Collections.nCopies(columns.size(), String.valueOf(style.delimiter)));
        joints.set(0, "");
        joints.add("\n");
        return new ResultLines(columns, style, joints);
    }

    static ResultLines json(List<ResultColumn> columns, JsonFraming framing) {
        ByteSink beforeObject = new ByteSink(2);
        framing.beforeRow(beforeObject);
        ByteSink afterObject = new ByteSink(1);
        framing.afterRow(afterObject);
        Set<String> names =
                new HashSet<>(columns.stream().map(ResultColumn::name).toList());
        Set<String> written = new HashSet<>();
        List<String> joints = new ArrayList<>();
        for (ResultColumn column : columns) {
            // A repeated key would hide one of the values from most readers.
            String key = column.name();
            if (!written.add(key)) {
                for (int suffix = 1; !names.add(key); suffix++) {
                    key = column.name() + "_" + suffix;
                }
            }
            joints.add((joints.isEmpty() ? beforeObject + "{" : ",")
                    + JsonString.of(key).toJson() + ":");
        }
        joints.add("}" + afterObject);
        return new ResultLines(columns, null, joints);
    }

    void write(RowBatch batch, ByteSink out) {
        ColumnVector[] vectors = new ColumnVector[columns.size()];
        Arrays.setAll(vectors, column -> requireNonNull(batch.vector(column)));
        for (int row = 0; row < batch.rows(); row++) {
            int start = out.size();
            writeRow(vectors, row, out);
            if (style != null) {
                CellStyle.keepIfEmpty(out, start, vectors.length);
            }
        }
    }

    private void writeRow(ColumnVector[] vectors, int row, ByteSink out) {
        for (int column = 0; column < vectors.length; column++) {
            append(joints[column], out);
            ColumnVector vector = vectors[column];
            if (vector.nulls()[row]) {
                if (style == null) {
                    out.append("null");
                }
            } else if (vector.type().isBytes()) {
                writeText(vector.data(), vector.values()[row], bare[column], out);
            } else if (style == null) {
                writeInJson(vector.values()[row], vector.type(), out);
            } else if (style.quotesAll) {
                writeQuoted(vector.values()[row], vector.type(), out);
            } else {
                SqlText.write(vector.values()[row], vector.type(), out);
            }
        }
        append(joints[vectors.length], out);
    }

    private void writeText(byte[] data, long span, boolean isBare, ByteSink out) {
        int start = ColumnVector.start(span);
        int end = start + ColumnVector.length(span);
        if (style != null) {
            style.write(data, start, end, out);
        } else if (isBare) {
            out.append(data, start, end);
        } else {
            JsonWriter.writeString(data, start, end, out);
        }
    }

    private static void writeInJson(long value, ColumnType type, ByteSink out) {
        if (type.isTemporal()) {
            writeQuoted(value, type, out);
        } else if (type.kind() == ColumnType.Kind.DOUBLE && !Double.isFinite(Double.longBitsToDouble(value))) {
            out.append("\"" + Double.longBitsToDouble(value) + "\"");
        } else {
            SqlText.write(value, type, out);
        }
    }

    private static void writeQuoted(long value, ColumnType type, ByteSink out) {
        SqlText.write(value, type, out.append('"'));
        out.append('"');
    }

    private static void append(byte[] joint, ByteSink out) {
        if (joint.length == 1) {
            out.append(joint[0]);
        } else {
            out.append(joint);
        }
    }
}
