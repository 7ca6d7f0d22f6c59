package dev.decant.json;

import java.util.Arrays;
import java.util.function.Consumer;

/** Collects the elements of one array. */
public final class ArrayBuilder implements Consumer<Value> {
    private Value[] elements;
    private int size;

    public ArrayBuilder() {
        this(8);
    }

    public ArrayBuilder(int expectedSize) {
        elements = new Value[expectedSize];
    }

    public void add(Value element) {
        if (size == elements.length) {
            elements = Arrays.copyOf(elements, Math.max(8, 2 * size));
        }
        elements[size++] = element;
    }

    /** Adds an array's elements, or an object's values. */
    public void addAll(Container container) {
        if (container.size > elements.length - size) {
            elements = Arrays.copyOf(elements, Math.max(size + container.size, 2 * size));
        }
        container.copyTo(elements, size);
        size += container.size;
    }

    @Override
    public void accept(Value element) {
        add(element);
    }

    public int size() {
        return size;
    }

    /** The elements so far. */
    public JsonArray build() {
        return new JsonArray(elements, 0, size, false);
    }
}
