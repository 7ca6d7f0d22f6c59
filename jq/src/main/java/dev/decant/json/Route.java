package dev.decant.json;

import org.jspecify.annotations.Nullable;

/**
 * Follows fixed keys through parsed JSON without making the containers on the way, and remembers where each shape of
 * object has its key. It serves one thread.
 */
public final class Route {
    /** Null at a step that takes an element. */
    private final @Nullable JsonString[] names;

    private final @Nullable Keys[] shapes;
    private final int[] positions;

    /** Takes keys of which {@link #canTake} approves. */
    public Route(Value... keys) {
        names = new JsonString[keys.length];
        shapes = new Keys[keys.length];
        positions = new int[keys.length];
        for (int step = 0; step < keys.length; step++) {
            if (keys[step] instanceof JsonString name) {
                names[step] = name;
            } else {
                positions[step] = (int) ((JsonNumber) keys[step]).doubleValue();
            }
        }
    }

    public static boolean canTake(Value key) {
        return key instanceof JsonString || (key instanceof JsonNumber index && index.doubleValue() >= 0);
    }

    /** The value at the end, or null if the start is not parsed text or a key does not suit what it meets. */
    public @Nullable Value follow(Value start) {
        if (!(start instanceof Container container && container.store instanceof Tape tape)) {
            return null;
        }
        Keys keys = container instanceof JsonObject object ? object.keys() : null;
        int first = container.first;
        int size = container.size;
        for (int step = 0; ; step++) {
            JsonString name = names[step];
            if ((name == null) != (keys == null)) {
                return null;
            } else if (keys != shapes[step] && keys != null && name != null) {
                shapes[step] = keys;
                positions[step] = keys.indexOf(name);
            }
            int position = positions[step];
            if (position < 0 || position >= size) {
                return Value.NULL;
            }
            long entry = tape.entries[first + position];
            if (step == names.length - 1 || entry == Tape.NULL_ENTRY) {
                return tape.decode(entry);
            } else if (Tape.tag(entry) < Tape.ARRAY) {
                return null;
            }
            keys = Tape.tag(entry) == Tape.OBJECT ? tape.shapes[Tape.length(entry)] : null;
            first = Tape.position(entry) + 1;
            size = keys == null ? Tape.length(entry) : keys.size();
        }
    }
}
