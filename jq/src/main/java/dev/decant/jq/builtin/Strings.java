package dev.decant.jq.builtin;

import static java.util.Objects.requireNonNull;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.ops.Access;
import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.ops.Texts;
import dev.decant.json.ByteSink;
import dev.decant.json.Container;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Utf8;
import dev.decant.json.Value;
import java.util.Arrays;

/** Builtins on strings. What they give is text, never an untyped cell, even where they change nothing. */
final class Strings {
    private static final int LETTERS = 26;
    private static final int CASE_BIT = 0x20;
    private static final int NEXT_LINE = 0x85;

    private Strings() {}

    static JsonString require(Value value, String complaint) {
        if (value instanceof JsonString text) {
            return text;
        }
        throw new RaisedError(complaint);
    }

    static Value byteLength(Value input) {
        if (input instanceof JsonString text) {
            return JsonNumber.of(text.byteLength());
        }
        throw RaisedError.about(input, "only strings have UTF-8 byte length");
    }

    static Value startsWith(Value input, Value prefix) {
        String complaint = "startswith() requires string inputs";
        return Value.of(Texts.startsWith(require(input, complaint), require(prefix, complaint)));
    }

    static Value endsWith(Value input, Value suffix) {
        String complaint = "endswith() requires string inputs";
        return Value.of(Texts.endsWith(require(input, complaint), require(suffix, complaint)));
    }

    static Value withoutPrefix(Value input, Value prefix) {
        int cut = startsWith(input, prefix).isTruthy() ? ((JsonString) prefix).byteLength() : 0;
        JsonString text = (JsonString) input;
        return text.slice(text.start() + cut, text.end());
    }

    static Value withoutSuffix(Value input, Value suffix) {
        int cut = endsWith(input, suffix).isTruthy() ? ((JsonString) suffix).byteLength() : 0;
        JsonString text = (JsonString) input;
        return text.slice(text.start(), text.end() - cut);
    }

    static Value trim(Value input, boolean left, boolean right) {
        JsonString text = require(input, "trim input must be a string");
        int start = text.start();
        int end = text.end();
        while (left && start < end && isSpaceAt(text, start)) {
            start = Texts.advance(text, start, 1);
        }
        while (right && start < end && isSpaceAt(text, Texts.characterStart(text.bytes(), end - 1))) {
            end = Texts.characterStart(text.bytes(), end - 1);
        }
        return text.slice(start, end);
    }

    static Value split(Value input, Value separator) {
        String complaint = "split input and separator must be strings";
        return Texts.split(require(input, complaint), require(separator, complaint));
    }

    static Node join(Node[] arguments) {
        Node separator = arguments[0];
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                Value between = requireNonNull(separator.eval(frame, input));
                return join(Access.iterable(input), between, frame.session().scratch());
            }
        };
    }

    /** Switches the case of the ASCII letters in the alphabet that starts with {@code first}. */
    static Value switchCase(Value input, char first) {
        JsonString text = require(input, "explode input must be a string");
        byte[] bytes = Arrays.copyOfRange(text.bytes(), text.start(), text.end());
        for (int index = 0; index < bytes.length; index++) {
            int letter = bytes[index] - first;
            bytes[index] = (byte) (bytes[index] ^ (letter >= 0 && letter < LETTERS ? CASE_BIT : 0));
        }
        return JsonString.of(bytes);
    }

    private static Value join(Container pieces, Value separator, ByteSink joined) {
        for (int index = 0; index < pieces.size(); index++) {
            if (index > 0 && separator instanceof JsonString between) {
                joined.append(between);
            } else if (index > 0 && separator != Value.NULL) {
                throw RaisedError.about(joined.toJsonString(), separator, "cannot be added");
            }
            Value piece = pieces.valueAt(index);
            if (piece instanceof Container) {
                throw RaisedError.about(joined.toJsonString(), piece, "cannot be added");
            } else if (piece != Value.NULL) {
                Texts.appendText(piece, joined);
            }
        }
        return joined.toJsonString();
    }

    /** Unicode's White_Space. */
    private static boolean isSpaceAt(JsonString text, int index) {
        int codePoint = Utf8.codePointAt(text.bytes(), index);
        return (codePoint >= '\t' && codePoint <= '\r') || codePoint == NEXT_LINE || Character.isSpaceChar(codePoint);
    }
}
