package dev.decant.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/** Turns an element into a value. Attributes and children become keys, and texts are untyped, as CSV's cells are. */
final class RecordBuilder {
    private static final int MOST_SHAPES = 4096;
    private static final int BLOCK_BYTES = 64 << 10;

    private final Events events;
    private final XMLStreamReader parser;
    private final Outline outline;
    private final boolean trims;
    private final Map<List<String>, Keys> shapes = new HashMap<>();

    /** The members of all the open elements, outermost first. A list is a member that is still growing. */
    private final List<String> names = new ArrayList<>();

    private final List<Object> members = new ArrayList<>();

    /** All the text of the record so far, so that an element with text around its children can have it whole. */
    private char[] text = new char[1024];

    private int textLength;

    /** Values share a block of bytes, which is left to them once it is full. */
    private byte[] block = new byte[0];

    private int blockUsed;

    private record Items(List<Value> values) {}

    RecordBuilder(Events events, Outline outline, ReadOptions options) {
        this.events = events;
        this.parser = events.parser;
        this.outline = outline;
        this.trims = options.trim;
    }

    /** Reads the element that has just been opened, to its end. */
    Value record(Element element) throws IOException {
        textLength = 0;
        Value value = read(element);
        return value instanceof JsonObject ? value : JsonObject.of(keysOf(element, List.of(element.name)), value);
    }

    private Value read(Element element) throws IOException {
        int first = names.size();
        int textStart = textLength;
        events.countValue();
        for (int index = 0; index < parser.getAttributeCount(); index++) {
            if (!events.isSchemaHint(index)) {
                events.countValue();
                String name = events.attributeName(index);
                String value = parser.getAttributeValue(index);
                names.add(element.children.containsKey(name) ? "@" + name : name);
                members.add(value.isEmpty() ? Value.NULL : untyped(trims ? value.strip() : value));
            }
        }
        int attributesEnd = names.size();
        boolean hasText = false;
        for (int event = events.next(); event != XMLStreamConstants.END_ELEMENT; event = events.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                readChild(outline.child(element, events.name()), first, attributesEnd);
            } else if (Events.isText(event)) {
                hasText |= appendText();
            }
        }
        if (names.size() == first) {
            return textLength == textStart || (!hasText && !element.isPlain()) ? Value.NULL : text(textStart, element);
        }
        if (hasText) {
            names.add(names.subList(first, names.size()).contains("text") ? "#text" : "text");
            members.add(text(textStart));
        }
        return object(element, first);
    }

    /** Where others of its kind have attributes or children, a bare text takes the key that theirs has. */
    private Value text(int start, Element element) {
        return element.isPlain() ? text(start) : JsonObject.of(keysOf(element, List.of("text")), text(start));
    }

    private void readChild(Element child, int first, int attributesEnd) throws IOException {
        boolean again = child.open();
        Value value = read(child);
        if (again) {
            Object earlier = members.get(child.slot);
            Items items = earlier instanceof Items list ? list : new Items(new ArrayList<>(List.of((Value) earlier)));
            items.values.add(value);
            members.set(child.slot, items);
            return;
        }
        for (int index = first; index < attributesEnd; index++) {
            if (names.get(index).equals(child.name)) {
                names.set(index, "@" + child.name);
            }
        }
        child.slot = names.size();
        names.add(child.name);
        members.add(child.repeats ? new Items(new ArrayList<>(List.of(value))) : value);
    }

    private Value object(Element element, int first) {
        Value[] values = new Value[names.size() - first];
        Keys keys = keysOf(element, names.subList(first, names.size()));
        for (int index = values.length - 1; index >= 0; index--) {
            Object member = members.remove(first + index);
            names.remove(first + index);
            values[index] = member instanceof Items items ? JsonArray.copyOf(items.values) : (Value) member;
        }
        return JsonObject.of(keys, values);
    }

    private Keys keysOf(Element element, List<String> keyNames) {
        boolean same = keyNames.size() == element.lastNames.size();
        for (int index = 0; same && index < keyNames.size(); index++) {
            same = keyNames.get(index).equals(element.lastNames.get(index));
        }
        if (!same) {
            if (shapes.size() > MOST_SHAPES) {
                shapes.clear();
            }
            element.lastNames = List.copyOf(keyNames);
            element.lastKeys = shapes.computeIfAbsent(element.lastNames, Keys::of);
        }
        return element.lastKeys;
    }

    /** Says whether there was more than blanks. */
    private boolean appendText() {
        int length = parser.getTextLength();
        if (text.length - textLength < length) {
            text = Arrays.copyOf(text, Math.max(textLength + length, text.length + text.length / 2));
        }
        System.arraycopy(parser.getTextCharacters(), parser.getTextStart(), text, textLength, length);
        textLength += length;
        for (int at = textLength - length; at < textLength; at++) {
            if (text[at] > ' ') {
                return true;
            }
        }
        return false;
    }

    private Value text(int start) {
        int length = textLength - start;
        if (trims || length > BLOCK_BYTES / 8) {
            String whole = new String(text, start, length);
            return untyped(trims ? whole.strip() : whole);
        }
        if (block.length - blockUsed < length + Long.BYTES) {
            block = new byte[BLOCK_BYTES];
            blockUsed = 0;
        }
        for (int index = 0; index < length; index++) {
            char character = text[start + index];
            if (character > 0x7F) {
                return untyped(new String(text, start, length));
            }
            block[blockUsed + index] = (byte) character;
        }
        blockUsed += length;
        return JsonString.untyped(block, blockUsed - length, blockUsed);
    }

    private static Value untyped(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        return bytes.length == 0 ? Value.NULL : JsonString.untyped(bytes, 0, bytes.length);
    }
}
