package dev.decant.json;

/** Makes, in one go, the keys of a parsed object that shares them with no other. */
final class MapKeys {
    private MapKeys() {}

    /** Takes the keys out of entries that are keys and values in turn, and leaves a value for each distinct key. */
    static Keys extract(Tape tape, long[] entries, int first, int size) {
        JsonString[] names = copyNames(tape, entries, first, size);
        Keys keys = Keys.ifDistinct(names);
        if (keys != null) {
            for (int index = 0; index < size; index++) {
                entries[first + index] = entries[first + 2 * index + 1];
            }
            return keys;
        }
        Keys distinct = Keys.emptyFamily(0);
        for (int index = 0; index < size; index++) {
            int known = distinct.indexOf(names[index]);
            entries[first + (known < 0 ? distinct.size() : known)] = entries[first + 2 * index + 1];
            distinct = known < 0 ? distinct.plus(names[index]) : distinct;
        }
        return distinct;
    }

    private static JsonString[] copyNames(Tape tape, long[] entries, int first, int size) {
        int length = 0;
        for (int index = 0; index < size; index++) {
            length += Tape.length(entries[first + 2 * index]);
        }
        ByteSink text = new ByteSink(length + Tokenizer.PADDING);
        JsonString[] names = new JsonString[size];
        for (int index = 0; index < size; index++) {
            long entry = entries[first + 2 * index];
            if (Tape.tag(entry) == Tape.PLAIN_STRING) {
                int start = text.size();
                text.append(tape.bytes, Tape.position(entry), Tape.position(entry) + Tape.length(entry));
                names[index] = new JsonString(text.bytes(), start, text.size(), JsonString.PLAIN);
            } else {
                names[index] = (JsonString) tape.decode(entry);
            }
        }
        return names;
    }
}
