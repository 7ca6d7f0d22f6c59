package dev.decant.jq.builtin;

import dev.decant.jq.ops.Access;
import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.ops.Texts;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Utf8;
import dev.decant.json.Value;

/** Builtins that ask what a value holds. */
final class Members {
    private Members() {}

    static Value length(Value input) {
        if (input instanceof Container container) {
            return JsonNumber.of(container.size());
        } else if (input instanceof JsonString text) {
            return JsonNumber.of(text.codePointCount());
        } else if (input instanceof JsonNumber number) {
            return number.abs();
        } else if (input == Value.NULL) {
            return JsonNumber.of(0);
        }
        throw RaisedError.about(input, "has no length");
    }

    static JsonArray keys(Value input, boolean sorted) {
        if (input instanceof JsonObject object) {
            return sorted ? object.keys().toSortedArray() : object.keys().toArray();
        } else if (input instanceof JsonArray array) {
            Value[] positions = new Value[array.size()];
            for (int index = 0; index < positions.length; index++) {
                positions[index] = JsonNumber.of(index);
            }
            return JsonArray.of(positions);
        }
        throw RaisedError.about(input, "has no keys");
    }

    static Value has(Value input, Value key) {
        if (input instanceof JsonObject object && key instanceof JsonString name) {
            return Value.of(object.has(name));
        } else if (input instanceof JsonArray array && key instanceof JsonNumber position) {
            return Value.of(position.doubleValue() > -1 && position.doubleValue() < array.size());
        } else if (input == Value.NULL) {
            return Value.FALSE;
        }
        throw new RaisedError("Cannot check whether " + input.kind().typeName() + " has a "
                + key.kind().typeName() + " key");
    }

    static Value contains(Value input, Value part) {
        if (input.kind() != part.kind()) {
            throw RaisedError.about(input, part, "cannot have their containment checked");
        }
        return Value.of(holds(input, part));
    }

    static Value indices(Value input, Value part) {
        if (input instanceof JsonArray array) {
            return Access.occurrences(array, part instanceof JsonArray run ? run : JsonArray.of(part));
        } else if (!(input instanceof JsonString text && part instanceof JsonString needle)) {
            return Access.get(input, part);
        } else {
            ArrayBuilder offsets = new ArrayBuilder();
            int counted = text.start();
            int offset = 0;
            int at = needle.byteLength() == 0 ? -1 : Texts.find(text, needle, counted);
            for (; at >= 0; at = Texts.find(text, needle, at + 1)) {
                offset += Utf8.countCodePoints(text.bytes(), counted, at);
                counted = at;
                offsets.add(JsonNumber.of(offset));
            }
            return offsets.build();
        }
    }

    private static boolean holds(Value whole, Value part) {
        if (whole instanceof JsonString text && part instanceof JsonString needle) {
            return Texts.find(text, needle, text.start()) >= 0;
        } else if (whole instanceof JsonObject object && part instanceof JsonObject wanted) {
            for (int index = 0; index < wanted.size(); index++) {
                JsonString key = wanted.keyAt(index);
                if (!object.has(key) || !holds(object.get(key), wanted.valueAt(index))) {
                    return false;
                }
            }
            return true;
        } else if (whole instanceof JsonArray array && part instanceof JsonArray wanted) {
            for (int index = 0; index < wanted.size(); index++) {
                if (!anyHolds(array, wanted.valueAt(index))) {
                    return false;
                }
            }
            return true;
        }
        return whole.equals(part);
    }

    private static boolean anyHolds(JsonArray array, Value part) {
        for (int index = 0; index < array.size(); index++) {
            if (holds(array.valueAt(index), part)) {
                return true;
            }
        }
        return false;
    }
}
