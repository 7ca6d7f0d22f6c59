package dev.decant.jq.builtin;

import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.ops.Texts;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.ByteSink;
import dev.decant.json.Container;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.Kind;
import dev.decant.json.Utf8;
import dev.decant.json.Value;

/** Builtins that turn one type into another. */
final class Conversions {
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;
    private static final JsonString[] TYPE_NAMES = new JsonString[Kind.values().length];

    static {
        for (Kind kind : Kind.values()) {
            TYPE_NAMES[kind.ordinal()] = JsonString.of(kind.typeName()).intern();
        }
    }

    private Conversions() {}

    static Value type(Value input) {
        return TYPE_NAMES[input.kind().ordinal()];
    }

    static Value fromJson(Value input) {
        if (!(input instanceof JsonString text)) {
            throw RaisedError.about(input, "only strings can be parsed");
        }
        try {
            return Json.parse(text.bytes(), text.start(), text.end());
        } catch (JsonSyntaxException error) {
            throw new RaisedError(error.getMessage() + " (while parsing '" + text + "')");
        }
    }

    static Value toNumber(Value input) {
        Value number =
                input instanceof JsonString text ? JsonNumber.parse(text.bytes(), text.start(), text.end()) : input;
        if (number instanceof JsonNumber) {
            return number;
        }
        throw RaisedError.about(input, "cannot be parsed as a number");
    }

    static Value toBoolean(Value input) {
        return switch (input instanceof Container ? "" : input.toString()) {
            case "true" -> Value.TRUE;
            case "false" -> Value.FALSE;
            default -> throw RaisedError.about(input, "cannot be parsed as a boolean");
        };
    }

    static Value explode(Value input) {
        JsonString text = Strings.require(input, "explode input must be a string");
        ArrayBuilder codePoints = new ArrayBuilder(text.byteLength());
        for (int at = text.start(); at < text.end(); at = Texts.advance(text, at, 1)) {
            codePoints.add(JsonNumber.of(Utf8.codePointAt(text.bytes(), at)));
        }
        return codePoints.build();
    }

    static Value implode(Value input) {
        if (!(input instanceof JsonArray codePoints)) {
            throw new RaisedError("implode input must be an array");
        }
        ByteSink text = new ByteSink(codePoints.size());
        for (int index = 0; index < codePoints.size(); index++) {
            if (!(codePoints.valueAt(index) instanceof JsonNumber number) || Double.isNaN(number.doubleValue())) {
                throw RaisedError.about(
                        codePoints.valueAt(index), "can't be imploded, unicode codepoint needs to be numeric");
            }
            int codePoint = (int) number.doubleValue();
            boolean surrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
            text.appendCodePoint(
                    Character.isValidCodePoint(codePoint) && !surrogate ? codePoint : REPLACEMENT_CHARACTER);
        }
        return text.toJsonString();
    }
}
