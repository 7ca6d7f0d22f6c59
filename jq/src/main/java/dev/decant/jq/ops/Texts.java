package dev.decant.jq.ops;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.JsonWriter;
import dev.decant.json.Utf8;
import dev.decant.json.Value;
import dev.decant.json.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Searches and cuts strings as UTF-8, without decoding them. */
public final class Texts {
    private Texts() {}

    /** The index in the text's bytes of the first occurrence at or after {@code from}, or -1. */
    public static int find(JsonString text, JsonString part, int from) {
        if (part.byteLength() == 0) {
            return from;
        }
        byte[] bytes = text.bytes();
        int lastOffset = part.byteLength() - 1;
        int first = part.bytes()[part.start()] & 0xFF;
        int last = part.bytes()[part.end() - 1] & 0xFF;
        int limit = text.end() - lastOffset;
        int at = from;
        // Few places have both the first byte and the last, where many may have one of them.
        for (; at < limit && at + lastOffset <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long both = Words.matchAll(Words.read(bytes, at), first)
                    & Words.matchAll(Words.read(bytes, at + lastOffset), last);
            for (; both != 0; both &= both - 1) {
                int candidate = at + Words.first(both);
                if (candidate < limit && (lastOffset < 2 || occursAt(text, part, candidate))) {
                    return candidate;
                }
            }
        }
        for (; at < limit; at++) {
            if (occursAt(text, part, at)) {
                return at;
            }
        }
        return -1;
    }

    public static boolean startsWith(JsonString text, JsonString prefix) {
        return prefix.byteLength() <= text.byteLength() && occursAt(text, prefix, text.start());
    }

    public static boolean endsWith(JsonString text, JsonString suffix) {
        return suffix.byteLength() <= text.byteLength() && occursAt(text, suffix, text.end() - suffix.byteLength());
    }

    /** The pieces between separators; an empty separator gives the characters. */
    public static JsonArray split(JsonString text, JsonString separator) {
        ArrayBuilder pieces = new ArrayBuilder();
        int at = text.start();
        while (at < text.end()) {
            int found = separator.byteLength() == 0 ? advance(text, at, 1) : find(text, separator, at);
            pieces.add(text.slice(at, found < 0 ? text.end() : found));
            at = found < 0 ? text.end() : found + separator.byteLength();
            if (found >= 0 && at == text.end() && separator.byteLength() > 0) {
                pieces.add(JsonString.EMPTY);
            }
        }
        return pieces.build();
    }

    /** The index in the text's bytes that lies so many characters after another. */
    public static int advance(JsonString text, int from, int characters) {
        int at = from;
        for (int count = 0; count < characters; count++) {
            at += Utf8.sequenceLength(text.bytes()[at]);
        }
        return at;
    }

    public static boolean isAscii(JsonString text) {
        return Utf8.skipAscii(text.bytes(), text.start(), text.end()) == text.end();
    }

    /** Bytes as a string, with U+FFFD for whatever is not UTF-8. */
    public static JsonString repaired(byte[] bytes) {
        return Utf8.firstInvalid(bytes, 0, bytes.length) < 0
                ? JsonString.of(bytes)
                : JsonString.of(new String(bytes, StandardCharsets.UTF_8));
    }

    /** Appends a string as it is, and anything else as JSON. */
    public static void appendText(Value value, ByteSink sink) {
        if (value instanceof JsonString string) {
            sink.append(string);
        } else if (value instanceof JsonNumber number) {
            number.writeTo(sink);
        } else {
            new JsonWriter(sink).write(value);
        }
    }

    /** The index of the first byte of the character that a byte belongs to. */
    public static int characterStart(byte[] bytes, int index) {
        int start = index;
        while ((bytes[start] & 0xC0) == 0x80) {
            start--;
        }
        return start;
    }

    private static boolean occursAt(JsonString text, JsonString part, int at) {
        return Arrays.equals(text.bytes(), at, at + part.byteLength(), part.bytes(), part.start(), part.end());
    }
}
