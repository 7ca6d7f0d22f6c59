package dev.decant.jq.ops;

import dev.decant.json.ArrayBuilder;
import dev.decant.json.Container;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import org.jspecify.annotations.Nullable;

/** Reads and replaces what lies under a key or a path. */
public final class Access {
    private static final int MAX_INDEX = Integer.MAX_VALUE >> 2;

    private Access() {}

    /** {@code .[key]}. */
    public static Value get(Value target, Value key) {
        Value found = find(target, key);
        if (found == null) {
            throw cannotIndex(target, key);
        }
        return found;
    }

    /** {@code .[key]?}: null where the target cannot be indexed by such a key. */
    public static @Nullable Value find(Value target, Value key) {
        if (key instanceof JsonString name) {
            return target instanceof JsonObject object ? object.get(name) : nullOnly(target);
        } else if (key instanceof JsonNumber number) {
            return target instanceof JsonArray array ? array.get(position(array, number)) : nullOnly(target);
        } else if (key instanceof JsonObject bounds) {
            return slice(target, bounds);
        }
        return key instanceof JsonArray part && target instanceof JsonArray array ? occurrences(array, part) : null;
    }

    public static RaisedError cannotIndex(Value target, Value key) {
        if (key instanceof JsonObject && (target instanceof JsonArray || target instanceof JsonString)) {
            return new RaisedError("Array/string slice indices must be integers");
        }
        String named = key instanceof JsonString ? " \"" + key + "\"" : "";
        return new RaisedError("Cannot index " + target.kind().typeName() + " with "
                + key.kind().typeName() + named);
    }

    /** The value as something that {@code .[]} can go through. */
    public static Container iterable(Value value) {
        if (value instanceof Container container) {
            return container;
        }
        throw new RaisedError("Cannot iterate over " + RaisedError.describe(value));
    }

    /** The key of a container's member: a name or a position. */
    public static Value keyAt(Container container, int index) {
        return container instanceof JsonObject object ? object.keyAt(index) : JsonNumber.of(index);
    }

    /** A container like the given one with other values, leaving out the members whose value is Java's null. */
    public static Container refill(Container container, @Nullable Value[] values) {
        int kept = 0;
        for (Value value : values) {
            kept += value == null ? 0 : 1;
        }
        if (container instanceof JsonObject object) {
            return kept == values.length ? JsonObject.of(object.keys(), values) : remaining(object, values, kept);
        } else if (kept == values.length) {
            return JsonArray.of(values);
        }
        ArrayBuilder elements = new ArrayBuilder(kept);
        for (Value value : values) {
            if (value != null) {
                elements.add(value);
            }
        }
        return elements.build();
    }

    /** {@code .[key] = value}. */
    public static Value set(Value target, Value key, Value value) {
        Value array = target == Value.NULL ? JsonArray.EMPTY : target;
        if (key instanceof JsonString name && (target instanceof JsonObject || target == Value.NULL)) {
            return (target instanceof JsonObject object ? object : JsonObject.EMPTY).with(name, value);
        } else if (key instanceof JsonNumber number && array instanceof JsonArray elements) {
            return elements.with(settablePosition(elements, number), value);
        } else if (key instanceof JsonObject bounds && array instanceof JsonArray elements) {
            Slice slice = Slice.of(bounds, elements.size());
            if (!(value instanceof JsonArray middle)) {
                throw new RaisedError("A slice of an array can only be assigned another array");
            }
            return elements.slice(0, slice.from()).concat(middle).concat(elements.slice(slice.to(), elements.size()));
        } else if (key instanceof JsonObject && target instanceof JsonString) {
            throw new RaisedError("Cannot update string slices");
        }
        throw new RaisedError("Cannot update field at " + key.kind().typeName() + " index of "
                + target.kind().typeName());
    }

    public static JsonArray path(Value path) {
        if (path instanceof JsonArray keys) {
            return keys;
        }
        throw new RaisedError("Path must be specified as an array");
    }

    public static Value getPath(Value root, Value path) {
        JsonArray keys = path(path);
        Value value = root;
        for (int index = 0; index < keys.size(); index++) {
            value = get(value, keys.valueAt(index));
        }
        return value;
    }

    public static Value setPath(Value root, Value path, Value value) {
        return setFrom(root, path(path), 0, value);
    }

    /** The positions at which one array occurs in another. */
    public static JsonArray occurrences(JsonArray array, JsonArray part) {
        ArrayBuilder positions = new ArrayBuilder();
        for (int at = 0; !part.isEmpty() && at + part.size() <= array.size(); at++) {
            if (array.slice(at, at + part.size()).equals(part)) {
                positions.add(JsonNumber.of(at));
            }
        }
        return positions.build();
    }

    /** Where an index points, counting a negative one from the end; it may lie outside the array. */
    static int position(JsonArray array, JsonNumber index) {
        double exact = index.doubleValue();
        int position = (int) exact;
        return Double.isNaN(exact) ? -1 : position < 0 ? position + array.size() : position;
    }

    private static Value setFrom(Value target, JsonArray keys, int depth, Value value) {
        if (depth == keys.size()) {
            return value;
        }
        Value key = keys.valueAt(depth);
        return set(target, key, setFrom(get(target, key), keys, depth + 1, value));
    }

    private static int settablePosition(JsonArray array, JsonNumber index) {
        int position = position(array, index);
        if (Double.isNaN(index.doubleValue())) {
            throw new RaisedError("Cannot set array element at NaN index");
        } else if (position < 0) {
            throw new RaisedError("Out of bounds negative array index");
        } else if (position > MAX_INDEX) {
            throw new RaisedError("Array index too large");
        }
        return position;
    }

    private static JsonObject remaining(JsonObject object, @Nullable Value[] values, int kept) {
        ObjectBuilder members = new ObjectBuilder(kept);
        for (int index = 0; index < values.length; index++) {
            Value value = values[index];
            if (value != null) {
                members.put(object.keyAt(index), value);
            }
        }
        return members.build();
    }

    private static @Nullable Value slice(Value target, JsonObject bounds) {
        if (target instanceof JsonArray array && Slice.isValid(bounds)) {
            Slice slice = Slice.of(bounds, array.size());
            return array.slice(slice.from(), slice.to());
        }
        return target instanceof JsonString text && Slice.isValid(bounds) ? Slice.cut(text, bounds) : nullOnly(target);
    }

    private static @Nullable Value nullOnly(Value target) {
        return target == Value.NULL ? target : null;
    }
}
