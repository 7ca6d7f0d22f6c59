package dev.decant.output;

import dev.decant.flow.TextRows;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import dev.decant.json.JsonWriter;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import dev.decant.json.Words;
import java.util.List;

/** Writes rows as JSON. */
final class JsonEncoder implements RowEncoder {
    private static final long NULL_WORD = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;

    /** Room for quotes or a null, and for whole words to overshoot. */
    private static final int SLACK = 4 * Long.BYTES;

    private final EncodedRows encoded;
    private final ByteSink sink;
    private final JsonWriter writer;
    private final JsonFraming framing;

    JsonEncoder(EncodedRows encoded, JsonFraming framing) {
        this.encoded = encoded;
        this.sink = encoded.bytes;
        this.writer = JsonWriter.keepingNumbers(sink);
        this.framing = framing;
    }

    @Override
    public void declare(List<String> names) {
        // JSON has no header.
    }

    @Override
    public void add(Value row) {
        framing.beforeRow(sink);
        writer.write(row);
        endRow();
    }

    @Override
    public void addAll(TextRows rows, int count, int[] columns, List<String> names) {
        ByteSink keys = new ByteSink();
        int[] keyStarts = new int[columns.length + 1];
        for (int column = 0; column < columns.length; column++) {
            JsonString name = JsonString.of(names.get(column));
            JsonWriter.writeString(name.bytes(), name.start(), name.end(), keys.append(column == 0 ? '{' : ','));
            keyStarts[column + 1] = keys.append(':').size();
        }
        byte[] keyBytes = keys.reserve(SLACK);

        for (int record = 0; record < count; record++) {
            framing.beforeRow(sink);
            addCells(rows, record, columns, keyBytes, keyStarts);
            sink.append('}');
            endRow();
        }
    }

    @Override
    public EncodedRows rows() {
        return encoded;
    }

    private void addCells(TextRows rows, int record, int[] columns, byte[] keys, int[] keyStarts) {
        byte[] data = rows.data();
        long[] cells = rows.cells();
        int stride = rows.stride();
        for (int column = 0; column < columns.length; column++) {
            long cell = cells[columns[column] * stride + record];
            int from = Tape.position(cell);
            int to = Tape.end(cell);
            int keyLength = keyStarts[column + 1] - keyStarts[column];
            byte[] target = sink.reserve(keyLength + SLACK + to - from);
            int at = sink.size();
            copyKey(keys, keyStarts[column], keyLength, target, at);
            at += keyLength;
            if (cell == TextRows.NULL_CELL) {
                Words.write(target, at, NULL_WORD);
                sink.setSize(at + "null".length());
            } else if (to <= data.length - Long.BYTES && copyIfPlain(data, from, to, target, at + 1)) {
                target[at] = '"';
                target[at + 1 + to - from] = '"';
                sink.setSize(at + 2 + to - from);
            } else {
                sink.setSize(at);
                JsonWriter.writeString(data, from, to, sink);
            }
        }
    }

    /** Four whole words cost less than a loop or a call that copies exactly. */
    private static void copyKey(byte[] keys, int from, int length, byte[] target, int at) {
        if (length > SLACK) {
            System.arraycopy(keys, from, target, at, length);
            return;
        }
        Words.write(target, at, Words.read(keys, from));
        Words.write(target, at + 8, Words.read(keys, from + 8));
        Words.write(target, at + 16, Words.read(keys, from + 16));
        Words.write(target, at + 24, Words.read(keys, from + 24));
    }

    /** Copies whole words, and gives up at a byte that JSON escapes. */
    private static boolean copyIfPlain(byte[] data, int from, int to, byte[] target, int at) {
        int index = from;
        while (true) {
            long word = Words.read(data, index);
            Words.write(target, at + index - from, word);
            long controls = (word - ' ' * Words.ONES) & ~word & Words.TOP_BITS;
            long escapes = controls | Words.match(word, '"') | Words.match(word, '\\') | Words.match(word, 0x7F);
            if (escapes != 0 || to - index <= Long.BYTES) {
                return index + Words.first(escapes) >= to;
            }
            index += Long.BYTES;
        }
    }

    private void endRow() {
        framing.afterRow(sink);
        encoded.endRow();
    }
}
