package dev.decant.jq.builtin;

import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.ops.Texts;
import dev.decant.json.ByteSink;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.List;

/** Writes values as cells of CSV or TSV, or as shell words. */
final class Rows {
    static final List<String> HTML_ESCAPES = List.of("&lt;", "&gt;", "&amp;", "&apos;", "&quot;", "\\0");

    private static final List<String> CSV_ESCAPES = List.of("\"\"", "\\0");
    private static final List<String> TSV_ESCAPES = List.of("\\t", "\\r", "\\n", "\\\\", "\\0");
    private static final List<String> SHELL_ESCAPES = List.of("'\\''", "\\0");

    private Rows() {}

    static void csvCell(Value cell, ByteSink sink) {
        if (!(cell instanceof JsonString text)) {
            bareCell(cell, sink);
        } else if (text.isPlain()) {
            sink.append('"').append(text).append('"');
        } else {
            escape(text, "\"\0", CSV_ESCAPES, sink.append('"'));
            sink.append('"');
        }
    }

    static void tsvCell(Value cell, ByteSink sink) {
        if (!(cell instanceof JsonString text)) {
            bareCell(cell, sink);
        } else if (text.isPlain()) {
            sink.append(text);
        } else {
            escape(text, "\t\r\n\\\0", TSV_ESCAPES, sink);
        }
    }

    static void shell(Value input, ByteSink sink) {
        JsonArray words = input instanceof JsonArray array ? array : JsonArray.of(input);
        for (int index = 0; index < words.size(); index++) {
            if (index > 0) {
                sink.append(' ');
            }
            Value word = words.valueAt(index);
            if (word instanceof Container) {
                throw RaisedError.about(word, "can not be escaped for shell");
            } else if (word instanceof JsonString text) {
                escape(text, "'\0", SHELL_ESCAPES, sink.append('\''));
                sink.append('\'');
            } else {
                Texts.appendText(word, sink);
            }
        }
    }

    /** Appends the text with each special character replaced.  A mask of their low bits rules out most bytes. */
    static void escape(JsonString text, String specials, List<String> replacements, ByteSink sink) {
        long mask = 0;
        for (int index = 0; index < specials.length(); index++) {
            mask |= 1L << (specials.charAt(index) % Long.SIZE);
        }
        byte[] bytes = text.bytes();
        int copied = text.start();
        for (int at = copied; at < text.end(); at++) {
            int special = (mask >>> bytes[at] & 1) == 0 ? -1 : specials.indexOf(bytes[at] & 0xFF);
            if (special >= 0) {
                sink.append(bytes, copied, at).append(replacements.get(special));
                copied = at + 1;
            }
        }
        sink.append(bytes, copied, text.end());
    }

    private static void bareCell(Value cell, ByteSink sink) {
        if (cell instanceof JsonNumber number) {
            if (number.isLiteral() || !Double.isNaN(number.doubleValue())) {
                number.writeTo(sink);
            }
        } else if (cell instanceof Container) {
            throw RaisedError.about(cell, "is not valid in a csv row");
        } else if (cell != Value.NULL) {
            Texts.appendText(cell, sink);
        }
    }
}
