package dev.decant.json;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Appends values to a {@link ByteSink}, with exactly the bytes that jq 1.8 prints. It serves one thread. */
public final class JsonWriter {
    private static final int MAX_DEPTH = 10_000;
    private static final int KEY_COLOR = 7;
    private static final byte[] RESET = "\033[0m".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[][] NO_COLORS = {};

    private final ByteSink sink;
    private final JsonStyle style;
    private final byte[][] colors;
    /** Whether parsed text that is already compact may be copied as it stands. */
    private final boolean copiesText;
    /** A line break and the indentation of the deepest level so far. */
    private byte[] lineStart = RESET;

    private int deepestLine = -1;

    /** A writer of compact JSON. */
    public JsonWriter(ByteSink sink) {
        this(sink, JsonStyle.COMPACT);
    }

    public JsonWriter(ByteSink sink, JsonStyle style) {
        this.sink = sink;
        this.style = style;
        this.colors = style.colors().isEmpty() ? NO_COLORS : new byte[style.colors().size()][];
        for (int index = 0; index < colors.length; index++) {
            colors[index] = ("\033[" + style.colors().get(index) + "m").getBytes(UTF_8);
        }
        this.copiesText = !style.multiline() && !style.sortKeys() && !style.ascii() && colors.length == 0;
    }

    /** Appends valid UTF-8 as a JSON string, with its quotes. */
    public static void writeString(byte[] utf8, int start, int end, ByteSink sink) {
        Escapes.encode(utf8, start, end, sink.append('"'));
        sink.append('"');
    }

    /** Appends a value, and no line break after it. */
    public void write(Value value) {
        write(value, 0);
    }

    private void write(Value value, int depth) {
        if (depth > MAX_DEPTH) {
            sink.append("<skipped: too deep>");
        } else if (value instanceof Container container) {
            writeContainer(container, depth);
        } else {
            beginColor(value.kind.ordinal());
            writeScalar(value);
            endColor();
        }
    }

    private void writeScalar(Value value) {
        if (value instanceof JsonString string) {
            writeQuoted(string);
        } else if (value instanceof JsonNumber number) {
            number.writeTo(sink);
        } else {
            sink.append(value == Value.NULL ? NULL : value == Value.TRUE ? TRUE : FALSE);
        }
    }

    private void writeQuoted(JsonString string) {
        sink.append('"');
        if (style.ascii()) {
            Escapes.encodeAsAscii(string.bytes(), string.start(), string.end(), sink);
        } else if (string.isPlain()) {
            sink.append(string);
        } else {
            Escapes.encode(string.bytes(), string.start(), string.end(), sink);
        }
        sink.append('"');
    }

    private void writeContainer(Container container, int depth) {
        Keys keys = container instanceof JsonObject object ? object.keys() : null;
        int[] order = keys != null && style.sortKeys() ? keys.sortedOrder() : null;
        punctuate(container, keys == null ? '[' : '{');
        for (int rank = 0; rank < container.size; rank++) {
            int index = order == null ? rank : order[rank];
            if (rank > 0) {
                punctuate(container, ',');
            }
            breakLine(depth + 1);
            if (keys != null) {
                writeKey(container, keys.get(index));
            }
            write(container.valueAt(index), depth + 1);
        }
        if (!container.isEmpty()) {
            breakLine(depth);
        }
        punctuate(container, keys == null ? ']' : '}');
    }

    private void writeKey(Container object, JsonString key) {
        beginColor(KEY_COLOR);
        writeQuoted(key);
        endColor();
        punctuate(object, ':');
        if (style.multiline()) {
            sink.append(' ');
        }
    }

    private void punctuate(Container container, char mark) {
        beginColor(container.kind.ordinal());
        sink.append(mark);
        endColor();
    }

    private void breakLine(int depth) {
        if (style.multiline()) {
            if (depth > deepestLine) {
                deepestLine = 2 * depth + 16;
                lineStart = "\n".concat(style.indent().repeat(deepestLine)).getBytes(UTF_8);
            }
            sink.append(lineStart, 0, 1 + depth * style.indent().length());
        }
    }

    private void beginColor(int index) {
        if (colors.length > 0) {
            sink.append(colors[index]);
        }
    }

    private void endColor() {
        if (colors.length > 0) {
            sink.append(RESET);
        }
    }
}
