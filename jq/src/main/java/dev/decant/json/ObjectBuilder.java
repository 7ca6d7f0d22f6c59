package dev.decant.json;

import java.util.Arrays;

/** Collects the members of one object. Objects built with the same keys in the same order come to share them. */
public final class ObjectBuilder {
    private Keys keys;
    private Value[] values;

    public ObjectBuilder() {
        this(8);
    }

    public ObjectBuilder(int expectedSize) {
        this(Keys.EMPTY, new Value[expectedSize]);
    }

    ObjectBuilder(Keys keys, Value[] values) {
        this.keys = keys;
        this.values = values;
    }

    /** Sets a key; a repeated one keeps its first position and its last value. */
    public ObjectBuilder put(JsonString key, Value value) {
        int index = keys.indexOf(key);
        if (index < 0) {
            index = keys.size();
            keys = keys.plus(key);
            if (index == values.length) {
                values = Arrays.copyOf(values, Math.max(8, 2 * index));
            }
        }
        values[index] = value;
        return this;
    }

    public ObjectBuilder put(String key, Value value) {
        return put(JsonString.of(key), value);
    }

    /** The object; the builder must not be used afterwards. */
    public JsonObject build() {
        return JsonObject.of(keys, values);
    }
}
