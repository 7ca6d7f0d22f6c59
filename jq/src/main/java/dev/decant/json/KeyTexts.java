package dev.decant.json;

/** Each of an object's keys as a writer prints it: quoted, escaped, and followed by a colon and a space. */
final class KeyTexts {
    private final byte[] text;
    private final int[] starts;

    KeyTexts(Keys keys) {
        ByteSink sink = new ByteSink();
        starts = new int[keys.size() + 1];
        for (int index = 0; index < keys.size(); index++) {
            JsonString key = keys.get(index);
            JsonWriter.writeString(key.bytes(), key.start(), key.end(), sink);
            starts[index + 1] = sink.append(':').append(' ').size();
        }
        text = sink.reserve(Tokenizer.PADDING);
    }

    void write(int index, boolean spaced, ByteSink sink) {
        sink.append(text, starts[index], starts[index + 1] - (spaced ? 0 : 1));
    }
}
