package dev.decant.jq.builtin;

import dev.decant.jq.eval.ComputedObject;
import dev.decant.jq.ops.Access;
import dev.decant.jq.ops.Arithmetic;
import dev.decant.jq.ops.Cells;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.ByteSink;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Builtins that put a container's members together anew. */
final class Reshaping {
    private static final Keys ENTRY = Keys.of(List.of("key", "value"));
    private static final Keys KEY_NAMES = Keys.of(List.of("key", "Key", "name", "Name"));
    private static final JsonString OTHER_VALUE_NAME = JsonString.of("Value");

    private Reshaping() {}

    static Value add(Value input) {
        Container terms = Access.iterable(input);
        Value sum = Value.NULL;
        int index = 0;
        while (index < terms.size()) {
            // Runs of strings and of arrays are joined in one buffer, and anything else is left to the operator.
            if (sum instanceof JsonString text && terms.valueAt(index) instanceof JsonString next) {
                Cells.refuseArithmetic(text, next, "added");
                ByteSink joined = new ByteSink().append(text);
                for (; index < terms.size(); index++) {
                    if (terms.valueAt(index) instanceof JsonString more) {
                        joined.append(more);
                    } else if (terms.valueAt(index) != Value.NULL) {
                        break;
                    }
                }
                sum = joined.toJsonString();
            } else if (sum instanceof JsonArray array && terms.valueAt(index) instanceof JsonArray) {
                ArrayBuilder joined = new ArrayBuilder();
                joined.addAll(array);
                for (; index < terms.size(); index++) {
                    if (terms.valueAt(index) instanceof JsonArray more) {
                        joined.addAll(more);
                    } else if (terms.valueAt(index) != Value.NULL) {
                        break;
                    }
                }
                sum = joined.build();
            } else {
                sum = Arithmetic.add(sum, terms.valueAt(index++));
            }
        }
        return sum;
    }

    static Value toEntries(Value input) {
        if (!(input instanceof Container container)) {
            throw RaisedError.about(input, "has no keys");
        }
        Value[] entries = new Value[container.size()];
        for (int index = 0; index < entries.length; index++) {
            entries[index] = JsonObject.of(ENTRY, Access.keyAt(container, index), container.valueAt(index));
        }
        return JsonArray.of(entries);
    }

    static Value fromEntries(Value input) {
        Container entries = Access.iterable(input);
        ObjectBuilder members = new ObjectBuilder(entries.size());
        for (int index = 0; index < entries.size(); index++) {
            Value entry = entries.valueAt(index);
            if (entry instanceof JsonObject pair && pair.keys() == ENTRY && pair.valueAt(0) instanceof JsonString key) {
                members.put(key, pair.valueAt(1));
            } else {
                JsonString key = keyOf(entry);
                boolean usual = Members.has(entry, ENTRY.get(1)).isTruthy();
                members.put(key, Access.get(entry, usual ? ENTRY.get(1) : OTHER_VALUE_NAME));
            }
        }
        return members.build();
    }

    static Value reverse(Value input) {
        if (input instanceof JsonArray array) {
            Value[] elements = array.toArray();
            Collections.reverse(Arrays.asList(elements));
            return JsonArray.of(elements);
        } else if (Members.length(input).equals(JsonNumber.of(0))) {
            return JsonArray.EMPTY;
        }
        throw Access.cannotIndex(input, JsonNumber.of(0));
    }

    static Value flatten(Value input, Value depth) {
        if (!(depth instanceof JsonNumber levels) || !(levels.doubleValue() >= 0)) {
            throw new RaisedError("flatten depth must not be negative");
        }
        ArrayBuilder flat = new ArrayBuilder();
        flattenInto(flat, Access.iterable(input), levels.doubleValue());
        return flat.build();
    }

    private static void flattenInto(ArrayBuilder flat, Container members, double depth) {
        for (int index = 0; index < members.size(); index++) {
            Value member = members.valueAt(index);
            if (member instanceof JsonArray inner && depth != 0) {
                flattenInto(flat, inner, depth - 1);
            } else {
                flat.add(member);
            }
        }
    }

    private static JsonString keyOf(Value entry) {
        Value key = Value.NULL;
        for (int index = 0; index < KEY_NAMES.size() && !key.isTruthy(); index++) {
            key = Access.get(entry, KEY_NAMES.get(index));
        }
        return ComputedObject.key(key);
    }
}
